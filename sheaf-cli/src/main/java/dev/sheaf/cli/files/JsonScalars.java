package dev.sheaf.cli.files;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.sheaf.internal.stats.BoundType;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Date;
import java.util.HexFormat;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Prints the JDK's values, which hold no other object, as JSON. */
final class JsonScalars {
  /**
   * Escapes surrogates, since UTF-8 cannot carry a lone one, and a terminal's control characters.
   */
  static final CharacterEscapes ESCAPES =
      new CharacterEscapes() {
        private final int[] ascii = standardAsciiEscapesForJSON();

        @Override
        public int[] getEscapeCodesForAscii() {
          return ascii;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int unit) {
          return Character.isSurrogate((char) unit) || Character.isISOControl(unit)
              ? new SerializedString("\\u" + HexFormat.of().toHexDigits((char) unit))
              : null;
        }
      };

  private JsonScalars() {}

  /** What an optional number holds, and any other value itself. */
  static @Nullable Object content(@Nullable Object value) {
    if (value instanceof OptionalInt optional) {
      return optional.isPresent() ? optional.getAsInt() : null;
    } else if (value instanceof OptionalLong optional) {
      return optional.isPresent() ? optional.getAsLong() : null;
    } else if (value instanceof OptionalDouble optional) {
      return optional.isPresent() ? optional.getAsDouble() : null;
    }
    return value;
  }

  static void write(@Nullable Object stored, JsonGenerator json) throws IOException {
    Object value = content(stored);
    if (value == null) {
      json.writeNull();
    } else if (value instanceof Boolean flag) {
      json.writeBoolean(flag);
    } else if (value instanceof Double number) {
      json.writeNumber(number);
    } else if (value instanceof Float number) {
      json.writeNumber(number);
    } else if (value instanceof Number number) {
      json.writeNumber(number.toString());
    } else if (value instanceof byte[] bytes) {
      json.writeBinary(bytes);
    } else if (value.getClass().isArray()) {
      json.writeStartArray();
      for (int i = 0; i < Array.getLength(value); i++) {
        write(Array.get(value, i), json);
      }
      json.writeEndArray();
    } else {
      json.writeString(text(value));
    }
  }

  /** The older dates are instants, and are printed as such in any time zone. */
  static String text(Object value) {
    if (value instanceof ByteBuffer buffer) {
      return StandardCharsets.US_ASCII
          .decode(Base64.getEncoder().encode(buffer.duplicate()))
          .toString();
    }
    return (value instanceof Date ? BoundType.comparable(value) : value).toString();
  }
}
