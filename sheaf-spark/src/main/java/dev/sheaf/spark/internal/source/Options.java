package dev.sheaf.spark.internal.source;

import dev.sheaf.spark.internal.ScalaLists;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** A reader's or writer's options, in a form that is the same under both versions of Scala. */
final class Options {
  private Options() {}

  static CaseInsensitiveStringMap of(scala.collection.immutable.Map<String, String> options) {
    Map<String, String> keys = new HashMap<>();
    ScalaLists.toList(options).forEach(entry -> keys.put(entry._1(), entry._2()));
    return new CaseInsensitiveStringMap(keys);
  }
}
