package redgreen;

import java.util.Map;
import java.util.StringJoiner;

/** Writes JSON, as no library for it is sure to be on the class path. */
final class Json {
  private Json() {}

  /** Takes keys and values in turn, and leaves out the values that are null. */
  static String object(Object... entries) {
    StringJoiner members = new StringJoiner(",", "{", "}");
    for (int at = 0; at < entries.length; at += 2) {
      if (entries[at + 1] != null) members.add(of(entries[at]) + ":" + of(entries[at + 1]));
    }
    return members.toString();
  }

  private static String of(Object value) {
    if (value instanceof Number || value instanceof Boolean) return value.toString();
    if (value instanceof Iterable) {
      StringJoiner items = new StringJoiner(",", "[", "]");
      for (Object item : (Iterable<?>) value) items.add(of(item));
      return items.toString();
    }
    if (value instanceof Map) {
      StringJoiner members = new StringJoiner(",", "{", "}");
      ((Map<?, ?>) value).forEach((key, each) -> members.add(of(key) + ":" + of(each)));
      return members.toString();
    }
    StringBuilder quoted = new StringBuilder("\"");
    for (char each : value.toString().toCharArray()) {
      boolean isPlain = each >= ' ' && each <= '~' && each != '"' && each != '\\';
      if (isPlain) quoted.append(each);
      else quoted.append("\\u").append(Integer.toHexString(0x10000 | each).substring(1));
    }
    return quoted.append('"').toString();
  }
}
