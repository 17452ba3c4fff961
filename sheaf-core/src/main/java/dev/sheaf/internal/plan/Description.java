package dev.sheaf.internal.plan;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.MalformedException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/** A plan as bytes: in full, or in brief with a fingerprint in place of its fields. */
public final class Description {
  private static final int BRIEF = 0x80;

  private Description() {}

  public static byte[] full(Plan plan) {
    return write(plan, false).toByteArray();
  }

  public static byte[] brief(Plan plan) {
    ByteSink out = write(plan, true);
    if (!plan.layers().isEmpty() || !plan.constants().isEmpty()) {
      CRC32C fingerprint = new CRC32C();
      fingerprint.update(full(plan));
      out.putInt((int) fingerprint.getValue());
    }
    return out.toByteArray();
  }

  @SuppressWarnings("EnumOrdinal")
  private static ByteSink write(Plan plan, boolean brief) {
    ByteSink out = new ByteSink();
    out.putByte(plan.form().ordinal() | (brief ? BRIEF : 0));
    out.putName(plan.name());
    if (hasConstants(plan.form()) && !brief) {
      out.putUnsigned(plan.constants().size());
      plan.constants().forEach(out::putName);
    } else if (plan.form() == Plan.Form.FIELDS && !brief) {
      out.putUnsigned(plan.layers().size());
      for (Plan.Layer layer : plan.layers()) {
        out.putUnsigned(2L * layer.fields().size() + (layer.scripted() ? 1 : 0));
        out.putName(layer.owner().equals(plan.name()) ? "" : layer.owner());
        for (Plan.Field field : layer.fields()) {
          out.putByte(field.kind().ordinal());
          out.putName(field.name());
          if (field.kind() == Kind.REFERENCE) {
            out.putName(field.type());
          }
        }
      }
    }
    return out;
  }

  private static boolean hasConstants(Plan.Form form) {
    return form == Plan.Form.ENUM || form == Plan.Form.EXTERNALIZABLE || form == Plan.Form.LAMBDA;
  }

  public static boolean isBrief(byte[] description) {
    return description.length > 0 && (description[0] & BRIEF) != 0;
  }

  /** Reads a description. Of a brief one, only the form and the name are returned. */
  public static Plan parse(byte[] description) {
    ByteSource in = new ByteSource(description);
    Plan.Form form = constant(Plan.Form.values(), in.getByte() & ~BRIEF);
    String name = in.getName();
    List<Plan.Layer> layers = new ArrayList<>();
    List<String> constants = new ArrayList<>();
    if (!isBrief(description) && (hasConstants(form) || form == Plan.Form.FIELDS)) {
      int most = form == Plan.Form.ENUM ? in.remaining() : Plan.MAX_LAYERS;
      for (int left = in.getCount(most); left > 0; left--) {
        if (hasConstants(form)) {
          constants.add(in.getName());
        } else {
          layers.add(getLayer(name, in));
        }
      }
    }
    ByteSource.checkCount(
        layers.stream().mapToLong(layer -> layer.fields().size()).sum(), Plan.MAX_FIELDS);
    return new Plan(form, name, layers, constants);
  }

  private static Plan.Layer getLayer(String className, ByteSource in) {
    int head = in.getCount(2 * in.remaining());
    String owner = in.getName();
    List<Plan.Field> fields = new ArrayList<>();
    for (int left = head / 2; left > 0; left--) {
      Kind kind = constant(Kind.values(), in.getByte());
      String name = in.getName();
      fields.add(
          new Plan.Field(
              name, kind, kind == Kind.REFERENCE ? in.getName() : kind.javaType().getName()));
    }
    return new Plan.Layer(owner.isEmpty() ? className : owner, head % 2 == 1, fields);
  }

  private static <E extends Enum<E>> E constant(E[] constants, int code) {
    if (code >= constants.length) {
      throw new MalformedException("a class description has the unknown code " + code);
    }
    return constants[code];
  }
}
