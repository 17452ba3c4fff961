package dev.sheaf.spark.internal;

import java.util.ArrayList;
import java.util.List;
import scala.Option;
import scala.collection.Iterable;
import scala.collection.Iterator;

/** Reads and makes Scala's collections with only the methods that 2.12 and 2.13 share. */
public final class ScalaLists {
  private ScalaLists() {}

  public static <T> List<T> toList(Iterable<T> items) {
    List<T> list = new ArrayList<>();
    for (Iterator<T> each = items.iterator(); each.hasNext(); ) {
      list.add(each.next());
    }
    return list;
  }

  /** A list, which is a {@code Seq} in the sense of either version. */
  public static <T> scala.collection.immutable.List<T> fromList(List<T> items) {
    scala.collection.immutable.List<T> list = Option.<T>empty().toList();
    for (int i = items.size() - 1; i >= 0; i--) {
      list = list.$colon$colon(items.get(i));
    }
    return list;
  }
}
