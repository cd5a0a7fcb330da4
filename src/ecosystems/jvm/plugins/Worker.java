package redgreen;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;

/**
 * Runs one request after another, each named by a line of input. Libraries stay loaded and compiled.
 * The project's own classes are loaded anew each time, and with them all their static state.
 */
public final class Worker {
  private Worker() {}

  public static void main(String[] args) throws IOException {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    PrintStream output = System.out;
    for (String file; (file = input.readLine()) != null; ) {
      List<Thread> threads = liveThreads();
      try {
        runAndRestore(new Request(file));
      } catch (Throwable error) {
        System.err.println(error);
        Main.exit(1);
      }
      output.println(isBusyBeside(threads) ? "\nredgreen: spent" : "\nredgreen: ready");
      output.flush();
    }
    Main.exit(0);
  }

  private static void runAndRestore(Request request) throws Exception {
    Properties properties = (Properties) System.getProperties().clone();
    Locale locale = Locale.getDefault();
    TimeZone zone = TimeZone.getDefault();
    PrintStream out = System.out;
    PrintStream err = System.err;
    try (URLClassLoader loader = new OwnFirst(request.all("own"))) {
      System.setIn(new ByteArrayInputStream(new byte[0]));
      System.setProperty("java.class.path", request.one("classpath"));
      Thread.currentThread().setContextClassLoader(loader);
      Main.run(request, loader);
    } finally {
      Thread.interrupted();
      System.setProperties(properties);
      Locale.setDefault(locale);
      TimeZone.setDefault(zone);
      System.setOut(out);
      System.setErr(err);
    }
  }

  /** Whether the tests left a thread that could disturb the next ones. An idle pool's does not. */
  private static boolean isBusyBeside(List<Thread> known) {
    return liveThreads().stream()
        .filter(thread -> !known.contains(thread))
        .anyMatch(thread -> !thread.isDaemon() || thread.getState() == Thread.State.RUNNABLE);
  }

  /** `Thread.getAllStackTraces` would stop them all, twice for each request. */
  private static List<Thread> liveThreads() {
    ThreadGroup top = Thread.currentThread().getThreadGroup();
    while (top.getParent() != null) top = top.getParent();
    Thread[] all = new Thread[2 * top.activeCount()];
    return Arrays.asList(all).subList(0, top.enumerate(all));
  }

  /** The project comes before its libraries, as it does on the class path. */
  private static final class OwnFirst extends URLClassLoader {
    OwnFirst(List<String> paths) throws IOException {
      super(new URL[0], Worker.class.getClassLoader());
      for (String path : paths) addURL(new File(path).toURI().toURL());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      synchronized (getClassLoadingLock(name)) {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) return loaded;
        boolean isOwn = findResource(name.replace('.', '/') + ".class") != null;
        return isOwn ? findClass(name) : getParent().loadClass(name);
      }
    }

    @Override
    public URL getResource(String name) {
      URL own = findResource(name);
      return own != null ? own : getParent().getResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
      List<URL> all = new ArrayList<>(Collections.list(findResources(name)));
      all.addAll(Collections.list(getParent().getResources(name)));
      return Collections.enumeration(all);
    }
  }
}
