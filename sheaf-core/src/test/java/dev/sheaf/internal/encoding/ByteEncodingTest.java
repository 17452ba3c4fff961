package dev.sheaf.internal.encoding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What the encodings of bytes promise beyond {@link EncodingContractTest}. */
class ByteEncodingTest {
  private final Random random = new Random(1);
  private final Scratch scratch = new Scratch();
  private final ByteSource text = new ByteSource();

  private byte[] pack(String content, int encoding) {
    byte[] bytes = content.getBytes(ISO_8859_1);
    ByteSink out = new ByteSink();
    ByteEncoding.pack(
        Arrays.copyOf(bytes, bytes.length + ByteEncoding.PADDING), bytes.length, out, scratch);
    assertThat(out.array()[0]).isEqualTo((byte) encoding);
    out.putInt(0); // A checksum follows every column.
    return out.toByteArray();
  }

  private PackedText open(byte[] column, ByteSink buffer) {
    ByteSource in = new ByteSource();
    in.point(column, 1, column.length - 1 - Integer.BYTES);
    scratch.reset();
    return ByteEncoding.open(column[0], in, text, buffer, scratch);
  }

  @Test
  void theExampleInTheFormatReads() {
    byte[] column =
        HexFormat.of().parseHex("02" + "080502080001020201040101006162206320" + "00000000");
    open(column, new ByteSink()).expandAll();

    assertThat(new String(text.array(), 0, text.remaining(), ISO_8859_1)).isEqualTo("ab c ab ");
  }

  @Test
  void anyStretchCanBeExpandedAloneAndThenStays() {
    checkStretches(new Prose(300).next(5_000), ByteEncoding.WORDS);
    checkStretches(new Prose(9_000, ' ', 96).next(2_000) + "ÿ", ByteEncoding.SMALL_ALPHABET);
    checkStretches(new Prose(9_000, 'a', 31).next(2_000) + "PATCHED", ByteEncoding.SMALL_ALPHABET);
    scratch.favourScans();
    checkStretches(new Prose(300).next(5_000), ByteEncoding.WORDS);
  }

  private void checkStretches(String expected, int encoding) {
    byte[] column = pack(expected, encoding);
    for (int round = 0; round < 40; round++) {
      PackedText packed = open(column, new ByteSink());
      int[][] stretches = new int[60][];
      int near = random.nextInt(expected.length());
      for (int i = 0; i < stretches.length; i++) {
        int from = i % 2 == 0 ? random.nextInt(expected.length()) : near + random.nextInt(50);
        from = Math.min(round == 0 ? expected.length() - i : from, expected.length());
        int to = Math.min(expected.length(), from + random.nextInt(2 << (round % 12)));
        stretches[i] = new int[] {from, to};
        packed.expand(from, to);
      }
      for (int[] each : stretches) {
        assertThat(new String(text.array(), each[0], each[1] - each[0], ISO_8859_1))
            .isEqualTo(expected.substring(each[0], each[1]));
      }
    }
  }

  @Test
  void changedBytesAreMalformedOrGiveTextOfBoundedLength() {
    int refused = 0;
    for (byte[] column :
        List.of(
            pack(new Prose(40).next(3_200), ByteEncoding.WORDS),
            pack(new Prose(60, '0', 120).next(4_000), ByteEncoding.WORDS),
            pack(new Prose(9_000, ' ', 96).next(400) + "ÿ", ByteEncoding.SMALL_ALPHABET),
            pack(new Prose(9_000, 'a', 31).next(400) + "PATCHED", ByteEncoding.SMALL_ALPHABET))) {
      for (int i = 0; i < 3 * column.length; i++) {
        byte[] changed = column.clone();
        changed[i / 3] = (byte) (i % 3 == 0 ? 0 : i % 3 == 1 ? -1 : random.nextInt());
        ByteSink buffer = new ByteSink();
        try {
          PackedText words = open(changed, buffer);
          if (words != null) {
            for (int from = i % 97; from < text.remaining() - 20; from += 701) {
              words.expand(from, from + 20);
            }
            words.expandAll();
          }
        } catch (MalformedException e) {
          refused++;
        }
        assertThat(buffer.array().length).isLessThan(Words.MAX_EXPANSION * column.length + 4_096);
      }
    }
    assertThat(refused).isPositive();
  }

  @Test
  void aLengthThatTheColumnCannotHoldIsRefused() {
    ByteSink column = new ByteSink();
    column.putByte(ByteEncoding.WORDS);
    column.putUnsigned(1 << 20);
    column.putBytes(new byte[100], 0, 100);

    assertThatThrownBy(() -> open(column.toByteArray(), new ByteSink()))
        .isInstanceOf(MalformedException.class)
        .hasMessageContaining("1048576 is outside");
  }

  @Test
  void aRareWideCharacterDoesNotWidenTheOthers() {
    assertThat(Text.byteCount(Text.headOf("that’s all \ud83d\ude00"))).isEqualTo(17);
    assertThat(Text.byteCount(Text.headOf("a lone one \ud83d"))).isEqualTo(24);
    assertThat(Text.byteCount(Text.headOf("漢字 and 漢字"))).isEqualTo(18);
  }
}
