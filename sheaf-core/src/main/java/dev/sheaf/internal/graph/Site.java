package dev.sheaf.internal.graph;

import dev.sheaf.SheafException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Where in a record one type stands. It knows the path there, for error messages. */
public abstract class Site {
  /** A place's name: the site that holds it, or none for a root, and the step from there. */
  record Address(@Nullable Site holder, String step) {
    static final Address ROOT = new Address(null, "");

    /** The path to a value of this class, such as {@code Order.items[].payload}. */
    String path(Class<?> type) {
      Deque<String> steps = new ArrayDeque<>();
      for (Address at = this; at.holder != null; at = at.holder.address) {
        steps.addFirst(at.step);
        type = at.holder.codec.type();
      }
      String name = type.getTypeName();
      return name.substring(Math.max(name.lastIndexOf('.'), nestedNameStart(name)) + 1)
          + String.join("", steps);
    }

    private static int nestedNameStart(String name) {
      int dollar = name.lastIndexOf('$');
      boolean named = dollar + 1 < name.length() && Character.isUpperCase(name.charAt(dollar + 1));
      return named ? dollar : -1;
    }
  }

  final Address address;
  final Codec codec;
  private final String verb;

  Site(Address address, Codec codec, String verb) {
    this.address = address;
    this.codec = codec;
    this.verb = verb;
  }

  /** An error about a value of this class at this site. */
  public final SheafException failure(Class<?> type, String reason, @Nullable Throwable cause) {
    return failure(verb, address, type, reason, cause);
  }

  static SheafException failure(
      String verb, Address address, Class<?> type, String reason, @Nullable Throwable cause) {
    return new SheafException(
        "Cannot " + verb + " " + address.path(type) + ": " + type.getTypeName() + " " + reason,
        cause);
  }
}
