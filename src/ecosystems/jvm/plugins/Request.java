package redgreen;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What to run. Each line of its file is a key and its values, with tabs between them. */
final class Request {
  private final Map<String, List<String>> settings = new LinkedHashMap<>();
  /** By class, the methods to run. None stands for all. */
  private final Map<String, List<String>> methods = new LinkedHashMap<>();

  Request(String file) throws IOException {
    for (String line : Files.readAllLines(Paths.get(file))) {
      List<String> words = Arrays.asList(line.split("\t"));
      if (words.get(0).equals("class")) methods.put(words.get(1), words.subList(2, words.size()));
      else settings.put(words.get(0), words.subList(1, words.size()));
    }
  }

  List<String> all(String key) {
    return settings.getOrDefault(key, Collections.emptyList());
  }

  /** Null where it is not given. */
  String one(String key) {
    return all(key).isEmpty() ? null : all(key).get(0);
  }

  List<String> methodsOf(String type) {
    return methods.get(type);
  }

  boolean wants(String type, String method) {
    List<String> wanted = methods.get(type);
    return wanted != null && (wanted.isEmpty() || wanted.contains(method));
  }

  /** The classes to hand to a framework. It finds an inner class through the one around it. */
  List<Class<?>> roots(ClassLoader loader) throws ClassNotFoundException {
    List<Class<?>> roots = new ArrayList<>();
    for (String name : methods.keySet()) {
      Class<?> type = Class.forName(name, false, loader);
      while (type.isMemberClass() && !Modifier.isStatic(type.getModifiers())) {
        type = type.getEnclosingClass();
      }
      if (!Modifier.isAbstract(type.getModifiers()) && !roots.contains(type)) roots.add(type);
    }
    return roots;
  }
}
