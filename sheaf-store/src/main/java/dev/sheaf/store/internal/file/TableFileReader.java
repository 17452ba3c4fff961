package dev.sheaf.store.internal.file;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.store.internal.column.ColumnType;
import dev.sheaf.store.internal.column.FieldSelection;
import dev.sheaf.store.internal.column.RowCondition;
import dev.sheaf.store.internal.column.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntBiFunction;

/** An open table file whose footer is sound, for one thread at a time. */
public final class TableFileReader extends FileReader {
  private final ColumnType type;
  private final String sparkSchema;
  private final boolean fieldsAreInline;
  private final List<RowGroup> groups = new ArrayList<>();

  TableFileReader(FileAccess file) {
    super(file);
    long start = indexStart(TableFormat.MAGIC, Long.BYTES);
    ByteSource footer = new ChunkInput(file).readSection(start, file.size() - FileFormat.TRAILER);
    try {
      int version = footer.getByte();
      fieldsAreInline = version == TableFormat.INLINE_FIELDS_VERSION;
      if (version != TableFormat.VERSION && !fieldsAreInline) {
        throw unknownVersion(version, start);
      }
      type = ColumnType.read(footer);
      if (type.kind() != TypeKind.STRUCT) {
        throw new MalformedException("the table's type is not a struct");
      }
      sparkSchema = footer.getName();
      int columns = fieldsAreInline ? type.children().size() : type.pageCount();
      long end = Long.BYTES;
      while (footer.remaining() > 0) {
        RowGroup group = new RowGroup(file, footer, columns, end, start);
        groups.add(group);
        end = group.end();
      }
      if (end != start) {
        throw new MalformedException("the row groups do not reach the footer");
      }
    } catch (MalformedException e) {
      throw file.damaged(String.valueOf(e.getMessage()), start);
    }
  }

  /** A struct of the columns. */
  public ColumnType type() {
    return type;
  }

  /** Spark's JSON for the table. */
  public String sparkSchema() {
    return sparkSchema;
  }

  public List<RowGroup> groups() {
    return groups;
  }

  @Override
  public long records() {
    return groups.stream().mapToLong(RowGroup::rows).sum();
  }

  /**
   * Selects the columns and fields that a type names, in its order.
   *
   * @param finder gives the position of a wanted name among stored ones, or -1
   */
  public FieldSelection select(ColumnType wanted, ToIntBiFunction<String, List<String>> finder) {
    return new FieldSelection(type, wanted, finder, fieldsAreInline);
  }

  /** Selects some of the file's columns whole. */
  public FieldSelection select(List<ColumnType> columns) {
    return select(
        ColumnType.nested("", TypeKind.STRUCT, columns), (name, names) -> names.indexOf(name));
  }

  /**
   * Reads some columns of the row groups whose middles lie in a range. Ranges that tile the file
   * give every row once.
   *
   * @param condition over the positions of the selected columns. Rows that fail it may be left out.
   */
  public TableScan scan(long from, long to, FieldSelection selected, RowCondition condition) {
    List<RowGroup> chosen = new ArrayList<>();
    for (RowGroup group : groups) {
      long middle = (group.start() + group.end()) / 2;
      if (middle >= from && middle < to) {
        chosen.add(group);
      }
    }
    return new TableScan(file, chosen.iterator(), selected, condition);
  }
}
