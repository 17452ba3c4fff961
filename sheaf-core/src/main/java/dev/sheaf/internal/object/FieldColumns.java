package dev.sheaf.internal.object;

import dev.sheaf.internal.frame.DoubleSink;
import dev.sheaf.internal.frame.DoubleSource;
import dev.sheaf.internal.frame.LongSink;
import dev.sheaf.internal.frame.LongSource;
import dev.sheaf.internal.frame.Source;
import dev.sheaf.internal.frame.StringSink;
import dev.sheaf.internal.frame.StringSource;
import dev.sheaf.internal.graph.CopyPlace;
import dev.sheaf.internal.graph.CopySite;
import dev.sheaf.internal.graph.ReadPlace;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.WritePlace;
import dev.sheaf.internal.graph.WriteSite;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.plan.Plan;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The column that each kind of field has, and boxed access to it where no code is generated. */
final class FieldColumns {
  private FieldColumns() {}

  static Object sink(Plan.Field field, WriteSite site) {
    return site.holding(
        field,
        switch (field.kind()) {
          case DOUBLE -> site.doubles();
          case STRING -> site.strings();
          case REFERENCE -> site.place("." + field.name());
          default -> site.longs();
        });
  }

  static Source source(Plan.Field field, ReadSite site) {
    return site.holding(
        field,
        switch (field.kind()) {
          case DOUBLE -> site.doubles();
          case STRING -> site.strings();
          case REFERENCE -> site.place("." + field.name());
          default -> site.longs();
        });
  }

  static CopyPlace copyPlace(Plan.Field field, CopySite site) {
    return site.place("." + field.name());
  }

  static Class<?> sinkType(Kind kind) {
    return switch (kind) {
      case DOUBLE -> DoubleSink.class;
      case STRING -> StringSink.class;
      case REFERENCE -> WritePlace.class;
      default -> LongSink.class;
    };
  }

  static Class<?> sourceType(Kind kind) {
    return switch (kind) {
      case DOUBLE -> DoubleSource.class;
      case STRING -> StringSource.class;
      case REFERENCE -> ReadPlace.class;
      default -> LongSource.class;
    };
  }

  @SuppressWarnings("NullAway") // A place's writer takes the value that it was selected for.
  static void write(Member member, Object sink, @Nullable Object value) {
    switch (member.kind()) {
      case STRING -> ((StringSink) sink).add((String) value);
      case REFERENCE -> {
        WritePlace place = (WritePlace) sink;
        if (member.unshared && value != null) {
          place.writeUnshared(value);
        } else {
          (member.omissible ? place.selectOrOmit(value) : place.select(value)).write(value);
        }
      }
      case DOUBLE -> ((DoubleSink) sink).add((Double) value);
      case FLOAT -> ((LongSink) sink).addFloat((Float) value);
      case BOOLEAN -> ((LongSink) sink).addBoolean((Boolean) value);
      case CHAR -> ((LongSink) sink).add((Character) value);
      default -> ((LongSink) sink).add(((Number) Objects.requireNonNull(value)).longValue());
    }
  }

  static @Nullable Object read(Kind kind, Object source) {
    return switch (kind) {
      case BOOLEAN -> ((LongSource) source).nextBoolean();
      case BYTE -> (byte) ((LongSource) source).next();
      case CHAR -> (char) ((LongSource) source).next();
      case SHORT -> (short) ((LongSource) source).next();
      case INT -> ((LongSource) source).nextInt();
      case LONG -> ((LongSource) source).next();
      case FLOAT -> ((LongSource) source).nextFloat();
      case DOUBLE -> ((DoubleSource) source).next();
      case STRING -> ((StringSource) source).next();
      case REFERENCE -> ((ReadPlace) source).read();
    };
  }
}
