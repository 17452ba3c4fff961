package dev.sheaf.tune.internal.advice;

import java.util.regex.Pattern;

/**
 * The JVM options that are known to hold no secret. Nothing tells a short password from any other
 * value, so an option that is not listed here is never shown.
 */
final class SafeOptions {
  private static final Pattern TUNING =
      anyOf("-XX:[+-]\\w+", "(-XX:\\w+=|-X(mn|ms|mx|ss))[\\d.]+[kmgtKMGT]?");

  /** A name, number or local path. It cannot match a URL or a second option. */
  private static final String VALUE = "(?!.*(//|,-))[\\w*+,:=./{}<>%$~-]+";

  /** Properties of the JDK, Spark and its libraries whose values are of that kind. */
  private static final String PROPERTIES =
      String.join(
          "|",
          "(file|sun\\.jnu|stdout|stderr)\\.encoding",
          "user\\.(timezone|language|country)",
          "java\\.(io\\.tmpdir|library\\.path|locale\\.providers)",
          "java\\.security\\.(krb5\\.conf|auth\\.login\\.config|egd|manager)",
          "(sun\\.net\\.inetaddr|networkaddress\\.cache(\\.negative)?)\\.ttl",
          "jdk\\.nio\\.maxCachedBufferSize",
          "log4j2?\\.configuration(File)?",
          "logback\\.configurationFile",
          "io\\.netty\\.(allocator\\.\\w+|maxDirectMemory)",
          "io\\.netty\\.handler\\.ssl\\.defaultEndpointVerificationAlgorithm",
          "spark\\.yarn\\.app\\.container\\.log\\.dir",
          "hdp\\.version");

  private static final Pattern OTHER =
      anyOf(
          "-(server|ea|da|Xlog|verbose:(gc|class))",
          "(-Xlog:|-Xloggc:|-XX:(HeapDumpPath|ErrorFile|NativeMemoryTracking)=)" + VALUE,
          "-XX:(ShenandoahGCMode|ShenandoahGCHeuristics)=\\w+",
          "-XX:OnOutOfMemoryError=kill (-9 )?%p",
          "--(add-(opens|exports|modules|reads)|enable-native-access)=" + VALUE,
          "--add-(opens|exports)|[\\w.]+/[\\w.]+=ALL-UNNAMED", // The same, as two words.
          "--sun-misc-unsafe-memory-access=\\w+",
          "-D[\\w.-]+=(true|false)",
          "-D(" + PROPERTIES + ")=" + VALUE);

  private SafeOptions() {}

  /** Whether an option, without its quotes, is a switch or a size of the JVM. */
  static boolean tuning(String option) {
    return TUNING.matcher(option).matches();
  }

  /** Whether an option, without its quotes, may be shown. */
  static boolean option(String option) {
    return tuning(option) || OTHER.matcher(option.replace("file:///", "/")).matches();
  }

  private static Pattern anyOf(String... forms) {
    return Pattern.compile(String.join("|", forms));
  }
}
