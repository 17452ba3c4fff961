package dev.sheaf.internal.object;

import dev.sheaf.internal.frame.BytesSink;
import dev.sheaf.internal.frame.BytesSource;
import dev.sheaf.internal.frame.Lengths;
import dev.sheaf.internal.frame.LongSink;
import dev.sheaf.internal.frame.LongSource;
import dev.sheaf.internal.frame.Source;
import dev.sheaf.internal.graph.CopyPlace;
import dev.sheaf.internal.graph.CopySite;
import dev.sheaf.internal.graph.ReadPlace;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.WritePlace;
import dev.sheaf.internal.graph.WriteSite;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.plan.Plan;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What is written for one layer of an object: its fields, or whatever steps its hook takes. A
 * reader gathers the steps into parts first, and replays them to the class afterwards.
 */
final class Script {
  private static final int END_STEP = 0;
  private static final int OBJECT_STEP = 1;
  private static final int FIELDS_STEP = 2;

  /** A step past this one is that many bytes. */
  private static final int BYTES_STEP = 2;

  private Script() {}

  /** Among parts: the layer's field values follow, or the layer has ended. */
  enum Mark {
    FIELDS,
    END
  }

  /** Among parts: bytes, as opposed to an object that is a byte array. */
  @SuppressWarnings("ArrayRecordComponent")
  record Block(byte[] bytes) {}

  static boolean isObject(@Nullable Object part) {
    return !(part instanceof Mark || part instanceof Block);
  }

  /** Takes the steps of a layer. */
  interface Steps {
    void bytes(byte[] bytes, int offset, int length);

    void object(@Nullable Object object, boolean unshared);

    void fields(@Nullable Object[] values);

    void end();
  }

  static final class Writer implements Steps {
    private final List<Member> members;
    private final boolean scripted;
    private final Object[] fields;
    private final LongSink steps;
    private final BytesSink blocks;
    private final WritePlace objects;

    Writer(Layout.Layer layer, WriteSite site) {
      members = layer.members();
      scripted = layer.writeObject() != null;
      fields = members.stream().map(each -> FieldColumns.sink(each.plan, site)).toArray();
      steps = site.longs();
      blocks = site.bytes();
      objects = site.place("[]");
    }

    @Override
    public void bytes(byte[] bytes, int offset, int length) {
      steps.add(BYTES_STEP + (long) length);
      blocks.add(bytes, offset, length);
    }

    @Override
    public void object(@Nullable Object object, boolean unshared) {
      steps.add(OBJECT_STEP);
      if (unshared && object != null) {
        objects.writeUnshared(object);
      } else {
        objects.write(object);
      }
    }

    @Override
    public void fields(@Nullable Object[] values) {
      if (scripted) {
        steps.add(FIELDS_STEP);
      }
      for (int i = 0; i < values.length; i++) {
        FieldColumns.write(members.get(i), fields[i], values[i]);
      }
    }

    @Override
    public void end() {
      if (scripted) {
        steps.add(END_STEP);
      }
    }
  }

  static final class Reader {
    private final Plan.Layer layer;
    private final Source[] fields;
    private final LongSource steps;
    private final BytesSource blocks;
    private final ReadPlace objects;

    private final Kind[] kinds;
    private final boolean[] wanted;

    /** A field that is not wanted becomes null, so that nothing waits for what it held. */
    Reader(Plan.Layer layer, IntPredicate wanted, ReadSite site) {
      kinds = layer.fields().stream().map(Plan.Field::kind).toArray(Kind[]::new);
      this.wanted = new boolean[kinds.length];
      for (int i = 0; i < kinds.length; i++) {
        this.wanted[i] = wanted.test(i);
      }
      this.layer = layer;
      fields =
          layer.fields().stream()
              .map(each -> FieldColumns.source(each, site))
              .toArray(Source[]::new);
      steps = site.longs();
      blocks = site.bytes();
      objects = site.place("[]");
    }

    void readInto(List<@Nullable Object> parts) {
      if (!layer.scripted()) {
        readFields(parts);
      } else {
        for (long step = steps.next(); step != END_STEP; step = steps.next()) {
          if (step == OBJECT_STEP) {
            parts.add(objects.read());
          } else if (step == FIELDS_STEP) {
            readFields(parts);
          } else {
            parts.add(new Block(blocks.nextArray(Lengths.check(step - BYTES_STEP))));
          }
        }
      }
      parts.add(Mark.END);
    }

    /** What passes over objects that have these layers. */
    static IntConsumer skipper(List<Reader> layers) {
      return count -> {
        for (Reader layer : layers) {
          layer.skip(count);
        }
      };
    }

    private void skip(int count) {
      if (!layer.scripted()) {
        Source.skipEach(fields, count);
        return;
      }
      steps.unpackHeld();
      while (count > 0) {
        long step = steps.next();
        if (step == END_STEP) {
          count--;
        } else if (step == OBJECT_STEP) {
          objects.skip(1);
        } else if (step == FIELDS_STEP) {
          Source.skipEach(fields, 1);
        } else {
          blocks.skip(step - BYTES_STEP);
        }
      }
    }

    private void readFields(List<@Nullable Object> parts) {
      parts.add(Mark.FIELDS);
      for (int i = 0; i < fields.length; i++) {
        Object value = FieldColumns.read(kinds[i], fields[i]);
        parts.add(wanted[i] ? value : null);
      }
    }
  }

  /** Turns steps straight into the parts of a copy. */
  static final class Copier implements Steps {
    private final List<Member> members;
    private final CopyPlace[] fields;
    private final CopyPlace objects;

    /** The parts of each object being copied, innermost first. */
    private final Deque<List<@Nullable Object>> open;

    Copier(Layout.Layer layer, CopySite site, Deque<List<@Nullable Object>> open) {
      members = layer.members();
      fields =
          members.stream()
              .map(each -> FieldColumns.copyPlace(each.plan, site))
              .toArray(CopyPlace[]::new);
      objects = site.place("[]");
      this.open = open;
    }

    private void add(@Nullable Object part) {
      open.getFirst().add(part);
    }

    @Override
    public void bytes(byte[] bytes, int offset, int length) {
      add(new Block(Arrays.copyOfRange(bytes, offset, offset + length)));
    }

    @Override
    public void object(@Nullable Object object, boolean unshared) {
      add(unshared && object != null ? objects.copyUnshared(object) : objects.copy(object));
    }

    @Override
    public void fields(@Nullable Object[] values) {
      add(Mark.FIELDS);
      for (int i = 0; i < values.length; i++) {
        Object value = values[i];
        if (members.get(i).unshared && value != null) {
          add(fields[i].copyUnshared(value));
        } else {
          add(members.get(i).omissible ? fields[i].copyOrOmit(value) : fields[i].copy(value));
        }
      }
    }

    @Override
    public void end() {
      add(Mark.END);
    }
  }
}
