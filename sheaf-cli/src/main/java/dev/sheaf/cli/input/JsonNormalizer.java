package dev.sheaf.cli.input;

import static java.util.Comparator.comparingLong;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Rewrites JSON as one object per line. The records are a file's top-level values or the elements
 * of its top-level array. In a file that is one object, they are the rows of the {@link
 * PandasTable} that it is, or else its largest array of objects.
 */
final class JsonNormalizer {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
          .build();

  /** An error this close to the end of a truncated text is put down to the truncation. */
  private static final int LONGEST_KEYWORD = 16;

  private JsonNormalizer() {}

  private interface Walk {
    void over(JsonParser parser) throws IOException;
  }

  /** Writes the parts' records to {@code target}, and returns notes on the choices that it made. */
  static List<String> normalize(List<FileText> parts, Path target)
      throws IOException, InputException {
    List<String> records = new ArrayList<>();
    for (FileText part : parts) {
      walk(part, parser -> addTopLevel(parser, records));
    }
    List<String> notes = new ArrayList<>();
    List<JsonNode> rows =
        parts.size() == 1
                && records.size() == 1
                && !parts.get(0).content().stripLeading().startsWith("[")
            ? PandasTable.rows(JSON.readTree(records.get(0)))
            : List.of();
    if (!rows.isEmpty()) {
      records.clear();
      for (JsonNode row : rows) {
        records.add(JSON.writeValueAsString(row));
      }
      notes.add("The file is one table, as pandas writes it; the records are its rows.");
    } else if (parts.size() == 1 && records.size() <= 1) {
      Map<String, List<String>> arrays = new LinkedHashMap<>();
      walk(
          parts.get(0),
          parser -> {
            if (parser.nextToken() == JsonToken.START_OBJECT) {
              findArrays(parser, "", arrays);
            }
          });
      arrays.entrySet().stream()
          .filter(array -> array.getValue().size() > 1)
          .max(comparingLong(array -> array.getValue().stream().mapToLong(String::length).sum()))
          .ifPresent(
              largest -> {
                records.clear();
                records.addAll(largest.getValue());
                notes.add(
                    "The file is one document; the records are its array \""
                        + largest.getKey()
                        + "\".");
              });
    }
    if (records.isEmpty()) {
      throw InputException.noRecords(parts.get(0).file(), parts.get(0).truncated());
    }
    Files.write(target, records);
    return notes;
  }

  private static void walk(FileText text, Walk walk) throws IOException, InputException {
    try (JsonParser parser = JSON.createParser(text.content())) {
      try {
        walk.over(parser);
      } catch (JsonProcessingException e) {
        if (text.truncated()
            && parser.currentLocation().getCharOffset() + LONGEST_KEYWORD
                >= text.content().length()) {
          return;
        }
        throw new InputException(
            text.file(),
            "line %d is not valid JSON: %s"
                .formatted(
                    parser.currentLocation().getLineNr(),
                    e.getOriginalMessage().replaceAll(" \\([^(]*\\[Source.*", "")),
            e);
      }
    }
  }

  private static void addTopLevel(JsonParser parser, List<String> records) throws IOException {
    while (parser.nextToken() != null) {
      if (parser.isExpectedStartArrayToken()) {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          records.add(record(parser));
        }
      } else {
        records.add(record(parser));
      }
    }
  }

  /** Fills {@code arrays} as it goes, so that a cut text leaves what came before the cut. */
  private static void findArrays(JsonParser parser, String path, Map<String, List<String>> arrays)
      throws IOException {
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = path + parser.currentName();
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        findArrays(parser, name + ".", arrays);
      } else if (parser.isExpectedStartArrayToken()) {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          if (parser.currentToken().isStructStart()) {
            arrays.computeIfAbsent(name, unused -> new ArrayList<>()).add(record(parser));
          }
        }
      }
    }
  }

  private static String record(JsonParser parser) throws IOException {
    JsonNode value = JSON.readTree(parser);
    return JSON.writeValueAsString(
        value.isObject() ? value : JSON.createObjectNode().set("value", value));
  }
}
