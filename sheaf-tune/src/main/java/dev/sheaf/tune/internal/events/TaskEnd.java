package dev.sheaf.tune.internal.events;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;

/** One {@code SparkListenerTaskEnd}. These make up most of a log, so no tree is built for them. */
final class TaskEnd {
  int stage;
  int attempt;
  long id;
  String executor = "";
  long launch;
  long finish;
  boolean failed;
  boolean outOfMemory;
  long runMs;
  long gcMs;
  long spilledToDisk;
  long spilledFromMemory;
  long input;
  long shuffleRead;
  long shuffleWritten;
  final Peaks peaks = new Peaks();

  /** Reads the fields of the object that has just opened. Their names are unique across groups. */
  void read(JsonParser json) throws IOException {
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      JsonToken value = json.nextToken();
      switch (name) {
        case "Task End Reason",
            "Task Info",
            "Task Metrics",
            "Input Metrics",
            "Shuffle Read Metrics",
            "Shuffle Write Metrics" -> {
          if (value == JsonToken.START_OBJECT) {
            read(json);
          }
        }
        case "Task Executor Metrics" -> peaks.read(json);
        case "Stage ID" -> stage = json.getValueAsInt();
        case "Stage Attempt ID" -> attempt = json.getValueAsInt();
        case "Task ID" -> id = json.getValueAsLong();
        case "Executor ID" -> executor = json.getValueAsString("");
        case "Launch Time" -> launch = json.getValueAsLong();
        case "Finish Time" -> finish = json.getValueAsLong();
        case "Failed" -> failed = json.getValueAsBoolean();
        case "Class Name" ->
            outOfMemory = json.getValueAsString("").equals("java.lang.OutOfMemoryError");
        case "Description" -> outOfMemory &= heapExhausted(json.getValueAsString(""));
        case "Executor Run Time" -> runMs = json.getValueAsLong();
        case "JVM GC Time" -> gcMs = json.getValueAsLong();
        case "Disk Bytes Spilled" -> spilledToDisk = json.getValueAsLong();
        case "Memory Bytes Spilled" -> spilledFromMemory = json.getValueAsLong();
        case "Bytes Read" -> input = json.getValueAsLong();
        case "Remote Bytes Read", "Local Bytes Read" -> shuffleRead += json.getValueAsLong();
        case "Shuffle Bytes Written" -> shuffleWritten = json.getValueAsLong();
        default -> {}
      }
      json.skipChildren();
    }
  }

  /** The same error also reports a lack of threads, metaspace or direct memory. */
  private static boolean heapExhausted(String message) {
    return message.contains("heap space") || message.contains("GC overhead");
  }
}
