package dev.sheaf.tune.internal.events;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;

/** One {@code SparkListenerTaskEnd}. These make up most of a log, so no tree is built for them. */
final class TaskEnd {
  int stage;
  int attempt;
  long id;
  int index = -1;
  int partition = -1;
  String executor = "";
  long launch;
  long finish;
  long gettingResult;
  boolean failed;
  boolean succeeded = true;
  boolean outOfMemory;
  long runMs;
  long gcMs;
  long spilledToDisk;
  long spilledFromMemory;
  long input;
  long shuffleRead;
  long shuffleWritten;
  long inputRecords;
  long shuffleRecords;
  long recordsWritten;
  long peakMemory;
  long resultBytes;
  long resultSerializationMs;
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
            "Output Metrics",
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
        case "Reason" -> succeeded = json.getValueAsString("").equals("Success");
        case "Index" -> index = json.getValueAsInt();
        case "Partition ID" -> partition = json.getValueAsInt();
        case "Getting Result Time" -> gettingResult = json.getValueAsLong();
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
        case "Records Read" -> inputRecords = json.getValueAsLong();
        case "Total Records Read" -> shuffleRecords = json.getValueAsLong();
        case "Shuffle Records Written", "Records Written" ->
            recordsWritten += json.getValueAsLong();
        case "Peak Execution Memory" -> peakMemory = json.getValueAsLong();
        case "Result Size" -> resultBytes = json.getValueAsLong();
        case "Result Serialization Time" -> resultSerializationMs = json.getValueAsLong();
        default -> {}
      }
      json.skipChildren();
    }
  }

  long records() {
    return inputRecords + shuffleRecords;
  }

  long bytes() {
    return input + shuffleRead;
  }

  /** From its launch until the driver had its result. */
  long durationMs() {
    return launch > 0 ? Math.max(0, finish - launch) : 0;
  }

  /**
   * Whether an {@code OutOfMemoryError} is about the heap, not threads, metaspace or direct memory.
   */
  private static boolean heapExhausted(String message) {
    return message.contains("heap space") || message.contains("GC overhead");
  }
}
