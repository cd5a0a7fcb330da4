package redgreen;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Writes down each start and end at once, so that a crash loses nothing. */
final class Events implements AutoCloseable {
  private final OutputStream file;
  private final String marks;
  private boolean hasFailure;

  Events(Request request) throws IOException {
    file = new FileOutputStream(request.one("events"));
    marks = request.one("marks");
    watchAnew();
  }

  synchronized boolean hasFailure() {
    return hasFailure;
  }

  /** `parameters` are the names of their types. `row` is empty, or like "[2]". */
  synchronized void started(
      Object id, String type, String method, String parameters, String row, String label) {
    write(
        "event", "started",
        "id", id.toString(),
        "type", type,
        "method", method,
        "parameters", parameters,
        "row", row,
        "label", label);
  }

  synchronized void finished(Object id, String status, Throwable thrown) {
    hasFailure |= status.equals("failed");
    write(
        "event", "finished",
        "id", id.toString(),
        "status", status,
        "kind", thrown == null ? null : kindOf(thrown),
        "message", thrown == null ? null : messageOf(thrown),
        "marks", takeMarks());
  }

  /** For a failure that is no one test's, as in the clean-up of a class. */
  synchronized void broke(String where, Throwable thrown) {
    hasFailure = true;
    write("event", "broke", "message", where + ": " + messageOf(thrown));
  }

  synchronized void ended() {
    write("event", "ended", "java", System.getProperty("java.version"), "marks", takeMarks());
  }

  private static String kindOf(Throwable thrown) {
    String name = thrown.getClass().getSimpleName();
    boolean isTimeLimit =
        name.matches("TestTimedOutException|ThreadTimeoutException")
            || name.equals("TimeoutException") && thrown.toString().contains(") timed out after ");
    return isTimeLimit ? "timeout" : thrown instanceof AssertionError ? "assertion" : "exception";
  }

  private static String messageOf(Throwable thrown) {
    String text = thrown.getMessage();
    if (text == null && thrown.getCause() != null) return thrown + ": " + thrown.getCause();
    String whole = thrown instanceof AssertionError && text != null ? text : thrown.toString();
    return whole.substring(0, Math.min(whole.length(), 4000));
  }

  /** The mutants that the code has come to since the last call. */
  private List<Integer> takeMarks() {
    if (marks == null) return null;
    List<Integer> taken = new ArrayList<>();
    for (File mark : new File(marks).listFiles()) {
      taken.add(Integer.valueOf(mark.getName()));
      mark.delete();
    }
    watchAnew();
    return taken;
  }

  /** Switched code leaves each mark once for every value of this property. */
  private void watchAnew() {
    if (marks != null) System.setProperty("redgreen.watch", Long.toString(System.nanoTime()));
  }

  private void write(Object... entries) {
    try {
      String time = "{\"ms\":" + System.nanoTime() / 1_000_000 + ",";
      file.write((time + Json.object(entries).substring(1) + "\n").getBytes(UTF_8));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
