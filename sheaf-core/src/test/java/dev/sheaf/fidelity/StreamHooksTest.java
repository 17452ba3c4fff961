package dev.sheaf.fidelity;

import static dev.sheaf.testing.RoundTrip.assertCopies;
import static dev.sheaf.testing.RoundTrip.assertLargeCopies;
import static dev.sheaf.testing.RoundTrip.assertStreamSurvives;
import static dev.sheaf.testing.RoundTrip.assertSurvives;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.SheafException;
import dev.sheaf.testing.Box;
import dev.sheaf.testing.RoundTrip;
import dev.sheaf.testing.Streams;
import java.io.ByteArrayOutputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.Externalizable;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamField;
import java.io.OptionalDataException;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UTFDataFormatException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** {@code writeObject}, {@code readObject} and {@code Externalizable}, as Java specifies them. */
@SuppressWarnings("UnusedVariable") // Hooks have fixed signatures.
class StreamHooksTest {
  static class Account implements Serializable {
    final List<Integer> amounts = new ArrayList<>(List.of(1, 2, 3));
    final Map<String, Box> notes = new HashMap<>(Map.of("k", new Box("v")));
    transient String password = "secret";
    transient int total;
    transient Object note;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeUTF(password);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      password = in.readUTF();
      amounts.forEach(amount -> total += amount);
      note = notes.get("k").value;
    }
  }

  @Test
  void bothHooksRunAndSeeCompleteFields() {
    assertSurvives(
        new Account(),
        copy ->
            assertThat(List.of(copy.password, copy.total, copy.note))
                .isEqualTo(List.of("secret", 6, "v")));
  }

  static class Base implements Serializable {
    int base = 1;
    transient List<String> calls;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      calls = new ArrayList<>(List.of("base " + base));
    }
  }

  static class Middle extends Base {
    int middle = 2;
  }

  static class Top extends Middle {
    int top = 3;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeInt(4);
      out.defaultWriteObject();
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      calls.add("before " + middle + top + in.readInt());
      in.defaultReadObject();
      calls.add("after " + top);
    }
  }

  @Test
  void hooksRunFromParentToChildEachOverItsOwnFields() {
    assertSurvives(
        new Top(),
        copy -> assertThat(copy.calls).containsExactly("base 1", "before 204", "after 3"));
  }

  static class Renamed implements Serializable {
    private static final ObjectStreamField[] serialPersistentFields = {
      new ObjectStreamField("width", long.class),
      new ObjectStreamField("title", String.class),
      new ObjectStreamField("content", Object.class),
      new ObjectStreamField("unset", double.class)
    };

    int size = 7;
    String name = "n";
    Object payload = new Box(1);
    double zero;

    private void writeObject(ObjectOutputStream out) throws IOException {
      ObjectOutputStream.PutField fields = out.putFields();
      fields.put("width", (long) size);
      fields.put("title", name);
      fields.put("content", payload);
      out.writeFields();
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      ObjectInputStream.GetField fields = in.readFields();
      size = (int) fields.get("width", -1L);
      name = (String) fields.get("title", "missing");
      payload = fields.get("content", null);
      zero = fields.get("unset", -1.0);
    }
  }

  @Test
  void storedFieldsMayDifferFromRealOnes() {
    Renamed renamed = new Renamed();
    assertSurvives(renamed);
    renamed.name = null;
    renamed.payload = new Box(renamed);
    assertSurvives(renamed);
  }

  static class DefaultThenFields implements Serializable {
    int number = 5;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      number = in.readFields().get("number", -1);
    }
  }

  static class FieldsThenDefault implements Serializable {
    int number = 5;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.putFields().put("number", number);
      out.writeFields();
    }
  }

  @Test
  void eitherSideMayUseTheFieldApiAlone() {
    assertSurvives(new DefaultThenFields());
    assertSurvives(new FieldsThenDefault());
  }

  static class Chosen implements Serializable {
    private static final ObjectStreamField[] serialPersistentFields = {
      new ObjectStreamField("kept", int.class), new ObjectStreamField("alsoKept", String.class)
    };

    int kept = 1;
    transient String alsoKept = "listed";
    Object dropped = Thread.currentThread();
  }

  @Test
  void serialPersistentFieldsChoosesTheFieldsWithoutHooks() {
    assertCopies(
        new Chosen(),
        copy ->
            assertThat(Arrays.asList(copy.kept, copy.alsoKept, copy.dropped))
                .containsExactly(1, "listed", null));
  }

  interface Writing {
    void write(ObjectOutputStream out) throws IOException;
  }

  interface Reading extends Serializable {
    Object read(ObjectInputStream in) throws IOException, ClassNotFoundException;
  }

  /** Runs the hooks that a test supplies, and keeps what the reading one returns. */
  static class Scripted implements Serializable {
    final transient Writing writing;
    final Reading reading;
    transient Object result;

    Scripted(Writing writing, Reading reading) {
      this.writing = writing;
      this.reading = reading;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      writing.write(out);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      result = reading.read(in);
    }
  }

  private static void assertReads(Object expected, Writing writing, Reading reading) {
    assertCopies(
        new Object[] {new Scripted(writing, reading), "next"},
        copy -> {
          assertThat(((Scripted) copy[0]).result).isEqualTo(expected);
          assertThat(copy[1]).isEqualTo("next");
        });
  }

  @Test
  void everyKindOfPrimitiveData() {
    assertReads(
        List.of(true, (byte) -1, (short) -2, '\ud800', -3, -4L, 5.5f, -0.0, "\0é\udc00", 'c', 255),
        out -> {
          out.writeBoolean(true);
          out.writeByte(-1);
          out.writeShort(-2);
          out.writeChar('\ud800');
          out.writeInt(-3);
          out.writeLong(-4);
          out.flush();
          out.writeFloat(5.5f);
          out.writeDouble(-0.0);
          out.writeUTF("\0é\udc00");
          out.writeChars("c");
          out.write(-1);
        },
        in ->
            List.of(
                in.readBoolean(),
                in.readByte(),
                in.readShort(),
                in.readChar(),
                in.readInt(),
                in.readLong(),
                in.readFloat(),
                in.readDouble(),
                in.readUTF(),
                in.readChar(),
                in.read()));
  }

  @Test
  void primitiveDataIsBytesThatMayBeReadInOtherPieces() {
    assertReads(
        List.of(0x0102, 1, 0x04616263, -1),
        out -> {
          out.writeInt(0x01020304);
          out.writeBytes("abc");
        },
        in -> List.of(in.readUnsignedShort(), in.skipBytes(1), in.readInt(), in.read()));
  }

  /** Writes up to 40 values of any kinds, and then the same again around an object like itself. */
  public static class Mixed implements Externalizable {
    private int seed;
    private Mixed inner;

    public Mixed() {}

    Mixed(int seed) {
      this.seed = seed;
      inner = seed % 4 == 0 ? new Mixed(seed / 4 + 1) : null;
    }

    private void writeValues(DataOutput out) throws IOException {
      Random random = new Random(seed * 7919L);
      int kinds = 5 + random.nextInt(6);
      for (int i = random.nextInt(40); i > 0; i--) {
        long bits = random.nextLong() >> random.nextInt(64);
        switch (random.nextInt(kinds)) {
          case 0 -> out.writeBoolean(bits < 0);
          case 1 -> out.writeShort((int) bits);
          case 2 -> out.writeInt((int) bits);
          case 3 -> out.writeLong(bits);
          case 4 -> out.writeDouble((int) bits / 100.0);
          case 5 -> out.writeChar((int) bits);
          case 6 -> out.writeUTF(("\0" + (char) bits).repeat(random.nextInt(3) * 300));
          case 7 -> out.writeUTF("t" + bits % 9);
          case 8 -> out.writeByte((int) bits);
          default -> out.write(new byte[random.nextInt(1_500)]);
        }
      }
    }

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeInt(seed);
      writeValues(out);
      out.writeObject(inner);
      writeValues(out);
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {
      seed = in.readInt();
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      writeValues(new DataOutputStream(bytes));
      byte[] actual = new byte[bytes.size()];
      in.readFully(actual);
      assertThat(actual).isEqualTo(bytes.toByteArray());
      inner = (Mixed) in.readObject();
      ByteBuffer expected = ByteBuffer.wrap(actual);
      while (expected.remaining() >= Integer.BYTES) {
        assertThat(in.readInt()).isEqualTo(expected.getInt());
      }
      assertThat(in.available()).isEqualTo(expected.remaining());
    }
  }

  @Test
  void valuesOfEveryKindAndNumberAreTheBytesOfDataOutput() {
    assertStreamSurvives(IntStream.range(0, 250).mapToObj(Mixed::new).toList());
  }

  /** At one position it has a run of bytes, or a number that an earlier step has announced. */
  public static class Uneven implements Externalizable {
    private int number;
    private Uneven inner;

    public Uneven() {}

    Uneven(int number, Uneven inner) {
      this.number = number;
      this.inner = inner;
    }

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeBoolean(inner != null);
      if (inner != null) {
        out.writeObject(inner);
        out.write(number);
      } else {
        out.writeInt(number);
      }
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {
      inner = in.readBoolean() ? (Uneven) in.readObject() : null;
      number = inner != null ? in.read() : in.readInt();
    }
  }

  @Test
  void aScanPassesOverNestedObjectsThatWriteOtherThingsAtOnePosition() {
    assertStreamSurvives(
        IntStream.range(0, 200)
            .mapToObj(i -> new Uneven(i, new Uneven(i, new Uneven(i, new Uneven(i % 3, null)))))
            .toList());
  }

  @Test
  void aFailureOfTheUnderlyingStreamIsNotBlamedOnTheHook() throws IOException {
    OutputStream closed = OutputStream.nullOutputStream();
    closed.close();
    List<Scripted> texts =
        IntStream.range(0, 100)
            .mapToObj(i -> new Scripted(out -> out.writeUTF("t".repeat(20_000) + i), in -> 0))
            .toList();
    assertThatThrownBy(() -> Streams.trusting().writer(closed).write(texts))
        .isInstanceOf(UncheckedIOException.class);
  }

  @Test
  void aTextThatIsTooLongForWriteUtfIsRefusedAsInJava() {
    Scripted tooLong = new Scripted(out -> out.writeUTF("\u20ac".repeat(21_846)), in -> 0);
    assertThatThrownBy(() -> RoundTrip.copy(tooLong))
        .hasRootCauseInstanceOf(UTFDataFormatException.class);
  }

  @Test
  void aHookMayReadLessThanWasWritten() {
    Writing writing =
        out -> {
          out.writeLong(1L << 32);
          out.writeObject(new ArrayList<>(List.of(new Account())));
          out.writeUTF("never read");
        };
    assertReads(1, writing, ObjectInputStream::readInt);
    assertReads("nothing", writing, in -> "nothing");
  }

  @Test
  void anObjectThatAHookSkippedIsStillThereForALaterReference() {
    Box shared = new Box("shared");
    assertCopies(
        new Object[] {new Scripted(out -> out.writeObject(shared), in -> null), shared},
        copy -> assertThat(((Box) copy[1]).value).isEqualTo("shared"));
  }

  @Test
  void aHookThatReadsPastItsDataIsToldSo() {
    assertReads(
        List.of("primitive data first", 7, "no more objects", "no more bytes"),
        out -> out.writeInt(7),
        in ->
            List.of(
                attempt(in::readObject),
                in.readInt(),
                attempt(in::readObject),
                attempt(in::readLong)));
  }

  interface Attempt {
    Object run() throws IOException, ClassNotFoundException;
  }

  private static Object attempt(Attempt attempt) throws IOException, ClassNotFoundException {
    try {
      return attempt.run();
    } catch (OptionalDataException e) {
      return e.eof ? "no more objects" : "primitive data first";
    } catch (EOFException e) {
      return "no more bytes";
    }
  }

  @Test
  void unsharedWritesMakeSeparateObjects() {
    Box box = new Box(new Box("inner"));
    assertReads(
        List.of(true, false, true),
        out -> {
          out.writeUnshared(box);
          out.writeObject(box);
          out.writeObject(box);
        },
        in -> {
          Box unshared = (Box) in.readUnshared();
          Box shared = (Box) in.readObject();
          return List.of(
              shared == in.readObject(), shared == unshared, shared.value == unshared.value);
        });
  }

  @Test
  void anObjectIsCopiedWhenAHookWritesIt() {
    assertReads(
        List.of(List.of("first"), 1),
        out -> {
          List<String> scratch = new ArrayList<>(List.of("first"));
          byte[] buffer = {1};
          out.writeObject(scratch);
          out.write(buffer);
          scratch.clear();
          buffer[0] = 2;
        },
        in -> List.of(in.readObject(), in.read()));
  }

  @Test
  void aHookMayUseSheafItself() {
    assertReads(
        List.of("written", "read"),
        out -> out.writeObject(RoundTrip.copy(new Box("written")).value),
        in -> List.of(in.readObject(), RoundTrip.copy(new Box("read")).value));
  }

  @Test
  void dataFromAHookMaySpanFrames() {
    int count = 300_000;
    Scripted large =
        new Scripted(
            out -> {
              for (int i = 0; i < count; i++) {
                out.writeInt(i * 31);
              }
            },
            in -> {
              int matches = 0;
              for (int i = 0; i < count; i++) {
                matches += in.readInt() == i * 31 ? 1 : 0;
              }
              return matches;
            });
    assertLargeCopies(large, copy -> assertThat(copy.result).isEqualTo(count));
  }

  @Test
  void aHookThatRejectsItsDataFailsTheRead() {
    Scripted invalid =
        new Scripted(
            out -> {},
            in -> {
              throw new InvalidObjectException("out of range");
            });
    assertThatThrownBy(() -> RoundTrip.copy(invalid))
        .isInstanceOf(SheafException.class)
        .hasRootCauseInstanceOf(InvalidObjectException.class);
  }

  static class Validated implements Serializable {
    Object[] owner;
    transient List<String> seen;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      seen = new ArrayList<>();
      in.registerValidation(() -> seen.add("low " + owner[1]), 1);
      in.registerValidation(() -> seen.add("high " + owner[1]), 9);
      in.defaultReadObject();
    }
  }

  @Test
  void validationsRunOnceByPriorityWhenTheRecordIsComplete() {
    Validated validated = new Validated();
    validated.owner = new Object[] {validated, "last"};
    assertSurvives(
        validated.owner,
        copy -> assertThat(((Validated) copy[0]).seen).containsExactly("high last", "low last"));
  }

  public static class External implements Externalizable {
    transient boolean constructed = true;
    transient int count;
    transient Object nested;
    String notWritten = "initial";

    public External() {}

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeInt(count);
      out.writeObject(nested);
      out.writeUTF("never read");
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {
      count = in.readInt();
      nested = in.readObject();
    }
  }

  @Test
  void anExternalizableIsConstructedAndWritesOnlyWhatItChooses() {
    External external = new External();
    external.count = 3;
    external.nested = new Box(external);
    external.notWritten = "changed";
    assertCopies(
        external,
        copy -> {
          assertThat(List.of(copy.constructed, copy.count, copy.notWritten))
              .isEqualTo(List.of(true, 3, "initial"));
          assertThat(((Box) copy.nested).value).isSameAs(copy);
        });
  }

  static class Varying implements Serializable {
    Object[] values;

    Varying(Object... values) {
      this.values = values;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeByte(values.length);
      for (Object value : values) {
        out.writeObject(value);
        out.writeBoolean(true);
      }
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      values = new Object[in.readByte()];
      for (int i = 0; i < values.length; i++) {
        values[i] = in.readObject();
        in.readBoolean();
      }
    }
  }

  @Test
  void aHookMayWriteSomethingElseForEachRecordAndNoFields() {
    Object[] values = {1, "two", null, new Varying(3.0), new Box(4)};
    assertStreamSurvives(
        IntStream.range(0, 400)
            .mapToObj(i -> new Varying(Arrays.copyOfRange(values, i % 3, 2 + i % 4)))
            .toList());
  }

  @Test
  void hookedObjectsMayFormACycle() {
    Varying first = new Varying(null, "first");
    Box plain = new Box(first);
    first.values[0] = new Varying(first, plain, new ArrayList<>(List.of(first)));
    assertSurvives(first);
    assertSurvives(plain);
  }

  static class OwnArray implements Serializable {
    private static final ObjectStreamField[] serialPersistentFields = {
      new ObjectStreamField("own", int[].class, true), new ObjectStreamField("other", int[].class)
    };

    int[] own = {1};
    int[] other = own;
  }

  @Test
  void aFieldThatIsDeclaredUnsharedGetsItsOwnObject() {
    assertCopies(
        new OwnArray(), copy -> assertThat(copy.own).containsExactly(1).isNotSameAs(copy.other));
  }
}
