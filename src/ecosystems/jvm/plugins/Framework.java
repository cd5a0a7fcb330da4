package redgreen;

import java.util.List;

/** Runs tests through the library that they are written for. */
interface Framework {
  void run(List<Class<?>> classes, Request request, Events events) throws Exception;
}
