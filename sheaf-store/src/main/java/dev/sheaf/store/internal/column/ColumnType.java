package dev.sheaf.store.internal.column;

import static java.util.stream.Collectors.joining;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.MalformedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A column's name and all that is needed to unpack and show its values. A table is a struct.
 *
 * @param precision of a decimal, as is the scale; otherwise zero
 * @param children a struct's fields, an array's element, a map's key and value, or the fixed parts
 *     of another kind that is {@linkplain TypeKind.Storage#FIELDS stored as fields}
 */
public record ColumnType(
    String name, TypeKind kind, int precision, int scale, List<ColumnType> children) {
  /** The most digits that fit a {@link TypeKind#DECIMAL}. */
  private static final int MAX_WORD_DIGITS = 18;

  private static final int MAX_DIGITS = 38;
  private static final int MAX_SCALE = 1000;
  private static final int MAX_DEPTH = 500;

  /** A type of any kind but a decimal, an array, a map or a struct. */
  public static ColumnType of(String name, TypeKind kind) {
    return new ColumnType(name, kind, 0, 0, partsOf(kind));
  }

  public static ColumnType decimal(String name, int precision, int scale) {
    TypeKind kind = precision <= MAX_WORD_DIGITS ? TypeKind.DECIMAL : TypeKind.WIDE_DECIMAL;
    return new ColumnType(name, kind, precision, scale, partsOf(kind));
  }

  /** An array, a map or a struct. */
  public static ColumnType nested(String name, TypeKind kind, List<ColumnType> children) {
    return new ColumnType(name, kind, 0, 0, List.copyOf(children));
  }

  private static List<ColumnType> partsOf(TypeKind kind) {
    return switch (kind) {
      case WIDE_DECIMAL -> List.of(of("low", TypeKind.LONG), of("high", TypeKind.LONG));
      case CALENDAR_INTERVAL ->
          List.of(
              of("months", TypeKind.INT),
              of("days", TypeKind.INT),
              of("microseconds", TypeKind.LONG));
      case TIMESTAMP_NANOS, TIMESTAMP_NTZ_NANOS ->
          List.of(of("microseconds", TypeKind.LONG), of("nanoseconds", TypeKind.SHORT));
      case VARIANT -> List.of(of("value", TypeKind.BINARY), of("metadata", TypeKind.BINARY));
      default -> List.of();
    };
  }

  public List<String> childNames() {
    return children.stream().map(ColumnType::name).toList();
  }

  /**
   * How many fields of structs the type holds, at any depth. Each is packed as a page of its own,
   * so that a scan can leave it out. Pages are numbered depth first.
   */
  public int pageCount() {
    int count = 0;
    for (int i = 0; i < children.size(); i++) {
      count += pagesOf(i);
    }
    return count;
  }

  /** For each child, how many of the type's pages come before the child's. */
  public int[] firstPages() {
    int[] firsts = new int[children.size()];
    for (int i = 1; i < firsts.length; i++) {
      firsts[i] = firsts[i - 1] + pagesOf(i - 1);
    }
    return firsts;
  }

  private int pagesOf(int child) {
    return (kind == TypeKind.STRUCT ? 1 : 0) + children.get(child).pageCount();
  }

  @SuppressWarnings("EnumOrdinal")
  public void write(ByteSink out) {
    out.putName(name);
    out.putByte(kind.ordinal());
    switch (kind) {
      case DECIMAL, WIDE_DECIMAL -> {
        out.putUnsigned(precision);
        out.putSigned(scale);
      }
      case ARRAY, MAP, STRUCT -> {
        out.putUnsigned(children.size());
        children.forEach(child -> child.write(out));
      }
      default -> {}
    }
  }

  public static ColumnType read(ByteSource in) {
    return read(in, 0);
  }

  @SuppressWarnings("EnumOrdinal")
  private static ColumnType read(ByteSource in, int depth) {
    String name = in.getName();
    TypeKind kind = TypeKind.values()[in.getCount(TypeKind.values().length - 1)];
    return switch (kind) {
      case DECIMAL, WIDE_DECIMAL -> {
        int precision = in.getCount(MAX_DIGITS);
        int scale = ByteSource.checkCount(in.getSigned() + MAX_SCALE, 2 * MAX_SCALE) - MAX_SCALE;
        yield decimal(name, precision, scale);
      }
      case ARRAY, MAP, STRUCT -> {
        int count = in.getCount(in.remaining());
        if (depth == MAX_DEPTH) {
          throw new MalformedException("a type is nested more than " + MAX_DEPTH + " deep");
        }
        if (kind != TypeKind.STRUCT && count != (kind == TypeKind.MAP ? 2 : 1)) {
          throw new MalformedException("an array or map cannot have " + count + " children");
        }
        List<ColumnType> children = new ArrayList<>();
        while (children.size() < count) {
          children.add(read(in, depth + 1));
        }
        yield nested(name, kind, children);
      }
      default -> of(name, kind);
    };
  }

  /** The type without its own name, such as {@code array<decimal(12,2)>}. */
  @Override
  public String toString() {
    String word = kind.name().toLowerCase(Locale.ROOT);
    return switch (kind) {
      case DECIMAL, WIDE_DECIMAL -> "decimal(" + precision + "," + scale + ")";
      case ARRAY, MAP, STRUCT ->
          children.stream()
              .map(child -> (kind == TypeKind.STRUCT ? child.name + ":" : "") + child)
              .collect(joining(",", word + "<", ">"));
      default -> word;
    };
  }
}
