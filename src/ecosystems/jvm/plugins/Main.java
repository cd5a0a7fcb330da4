package redgreen;

import java.util.Collections;
import java.util.List;

/** Runs the request in the file that it is given. */
public final class Main {
  private static final long LONGEST_SHUTDOWN_MS = 10_000;

  private Main() {}

  public static void main(String[] args) {
    try {
      run(new Request(args[0]), Main.class.getClassLoader());
    } catch (Throwable error) {
      error.printStackTrace();
      System.err.println(error);
      exit(1);
    }
    exit(0);
  }

  static void run(Request request, ClassLoader loader) throws Exception {
    // Only the project's own framework has been compiled.
    Class<?> driver = Class.forName("redgreen." + request.one("framework"));
    Framework framework = (Framework) driver.getDeclaredConstructor().newInstance();
    try (Events events = new Events(request)) {
      List<Class<?>> classes = request.roots(loader);
      if (request.one("mode").equals("fail-fast")) {
        for (Class<?> each : classes) {
          if (!events.hasFailure()) framework.run(Collections.singletonList(each), request, events);
        }
      } else {
        framework.run(classes, request, events);
      }
      events.ended();
    }
  }

  /** Neither a thread that a test left nor a shutdown hook may keep the JVM alive. */
  static void exit(int status) {
    new Thread(() -> System.exit(status)).start();
    try {
      Thread.interrupted();
      Thread.sleep(LONGEST_SHUTDOWN_MS);
    } catch (InterruptedException error) {
      // There is nothing left to wait for.
    }
    Runtime.getRuntime().halt(status);
  }
}
