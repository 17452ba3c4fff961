package dev.sheaf.cli.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The forms in which pandas writes a whole table as one JSON object, which Spark cannot read. */
final class PandasTable {
  private PandasTable() {}

  /** The table's rows, without their index. Empty if the object is no such table. */
  static List<JsonNode> rows(JsonNode table) {
    if (table.path("columns").isArray() && table.path("data").path(0).isArray()) {
      return split(table.get("columns"), table.get("data"));
    }
    List<JsonNode> values = table.valueStream().toList();
    if (values.isEmpty() || !values.stream().allMatch(JsonNode::isObject)) {
      return List.of();
    }
    Set<String> inner = keys(values.get(0));
    if (!values.stream().allMatch(value -> keys(value).equals(inner))) {
      return List.of();
    } else if (numbered(inner)) {
      return transposed(table);
    } else if (values.size() == 1) {
      return List.of();
    }
    // If both axes have labels, rows are recognised by their mix of types.
    return numbered(keys(table)) || values.stream().anyMatch(PandasTable::mixed)
        ? values
        : transposed(table);
  }

  /** {@code orient="split"}: the names, and an array for each row. */
  private static List<JsonNode> split(JsonNode names, JsonNode data) {
    List<JsonNode> rows = new ArrayList<>();
    for (JsonNode cells : data) {
      if (cells.size() != names.size() || !names.valueStream().allMatch(JsonNode::isValueNode)) {
        return List.of();
      }
      ObjectNode row = JsonNodeFactory.instance.objectNode();
      for (int i = 0; i < names.size(); i++) {
        row.set(names.get(i).asText(), cells.get(i));
      }
      rows.add(row);
    }
    return rows;
  }

  /** {@code orient="columns"}, the default: an object for each column, keyed by the index. */
  private static List<JsonNode> transposed(JsonNode table) {
    Map<String, ObjectNode> rows = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> column : table.properties()) {
      for (Map.Entry<String, JsonNode> cell : column.getValue().properties()) {
        rows.computeIfAbsent(cell.getKey(), index -> JsonNodeFactory.instance.objectNode())
            .set(column.getKey(), cell.getValue());
      }
    }
    return List.copyOf(rows.values());
  }

  private static Set<String> keys(JsonNode object) {
    return object.propertyStream().map(Map.Entry::getKey).collect(Collectors.toSet());
  }

  private static boolean numbered(Set<String> keys) {
    return keys.stream().allMatch(key -> key.matches("-?\\d+"));
  }

  private static boolean mixed(JsonNode object) {
    return object
            .valueStream()
            .filter(v -> !v.isNull())
            .map(JsonNode::getNodeType)
            .distinct()
            .count()
        > 1;
  }
}
