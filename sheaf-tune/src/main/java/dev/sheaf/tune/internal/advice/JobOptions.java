package dev.sheaf.tune.internal.advice;

import dev.sheaf.tune.internal.events.Application;
import dev.sheaf.tune.internal.job.Job;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where a job's JVM options come from. Spark starts a JVM with the defaults and then the extra
 * ones, and advice rewrites only the latter.
 *
 * @param key the setting that holds the extra options
 * @param logged whether an event log gave the settings
 * @param observed the flags that a GC log of JDK 8 lists
 */
record JobOptions(
    String key, boolean logged, JvmOptions defaults, JvmOptions extra, JvmOptions observed) {
  private static final List<String> OPENED =
      List.of(
          "java.lang",
          "java.lang.invoke",
          "java.lang.reflect",
          "java.io",
          "java.net",
          "java.nio",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "sun.nio.ch",
          "sun.nio.cs",
          "sun.security.action",
          "sun.util.calendar");

  static JobOptions of(Job job, JvmOptions observed) {
    String prefix = job.driver() ? "spark.driver." : "spark.executor.";
    String key = prefix + "extraJavaOptions";
    Application app = job.app();
    if (app == null || !app.settings().logged()) {
      return new JobOptions(key, false, JvmOptions.NONE, JvmOptions.NONE, observed);
    }
    JvmOptions defaults = JvmOptions.parse(app.settings().get(prefix + "defaultJavaOptions"));
    // Since 3.3 the logged value also holds copies of the defaults, and Spark's own options.
    JvmOptions extra = JvmOptions.parse(app.settings().get(key));
    if (app.sparkAtLeast(3, 3)) {
      Set<String> own = sparksOwn(app);
      extra = extra.without(defaults).only(word -> !own.remove(word));
    }
    return new JobOptions(key, true, defaults, extra, observed);
  }

  /** The options that this release of Spark is sure to add itself, so the advice may omit them. */
  private static Set<String> sparksOwn(Application app) {
    Set<String> own = new HashSet<>(Set.of("-XX:+IgnoreUnrecognizedVMOptions"));
    OPENED.forEach(name -> own.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    if (app.sparkAtLeast(3, 5)) {
      own.add("-Djava.net.preferIPv6Addresses=false");
      own.add("--add-opens=java.base/jdk.internal.ref=ALL-UNNAMED");
      own.add("--add-opens=java.security.jgss/sun.security.krb5=ALL-UNNAMED");
    }
    if (app.sparkAtLeast(3, 5) && !app.sparkAtLeast(4, 2)) {
      own.add("-Djdk.reflect.useDirectMethodHandle=false");
    }
    if (app.sparkAtLeast(4, 1)) {
      Stream.of(
              "--add-modules=jdk.incubator.vector",
              "--enable-native-access=ALL-UNNAMED",
              "-Dio.netty.tryReflectionSetAccessible=true",
              "-Dio.netty.allocator.type=pooled",
              "-Dio.netty.handler.ssl.defaultEndpointVerificationAlgorithm=NONE")
          .forEach(own::add);
    }
    if (app.sparkAtLeast(4, 3)) {
      own.add("--sun-misc-unsafe-memory-access=allow");
    }
    return own;
  }

  /** All that is known to be in force. */
  JvmOptions all() {
    return observed.then(defaults).then(extra);
  }
}
