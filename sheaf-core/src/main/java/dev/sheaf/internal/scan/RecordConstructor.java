package dev.sheaf.internal.scan;

import dev.sheaf.internal.reflect.ClassCache;
import dev.sheaf.internal.stats.BoundType;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Finds in a record's bytecode which arguments its constructor stores as they come. Reading calls
 * that constructor, so any other field may differ from its column.
 *
 * <p>It follows only the top of the stack. Once a mutable argument meets an instruction that is not
 * known to leave it alone, all mutable ones count as changed, since they may share parts.
 */
final class RecordConstructor extends MethodVisitor {
  private static final ClassCache<Set<String>> KEPT = new ClassCache<>(RecordConstructor::kept);

  private static final String CHECK =
      "(java/util/Objects.requireNonNull|com/google/common/base/Preconditions.checkNotNull)";

  /** The calls that give their one argument, or its equal. */
  private static final Pattern EQUAL =
      calls(
          CHECK + "\\(L[^;]+;\\)",
          "java/util/(List|Map).copyOf\\(",
          "java/util/Collections.unmodifiable(List|Set|Map)\\(",
          "java/util/(ArrayList|LinkedHashMap|HashMap).<init>\\(Ljava/util/\\w+;\\)",
          "\\[.*\\.clone\\(");

  /** Those that copy it in another order, or without its repeats. */
  private static final Pattern COPY =
      calls("java/util/\\w+.(copyOf|<init>)\\(Ljava/util/(Collection|Map);\\)");

  private static final Pattern QUESTION = calls("java/util/\\w+.(size|isEmpty|isPresent)\\(\\)");
  private static final Pattern CHECK_WITH_MESSAGE = calls(CHECK + "\\(L[^;]+;L[^;]+;\\)");

  // What may be on the stack besides a parameter. No field has these names.
  private static final String CONSTANT = "a constant";
  private static final String SHARING = "something that shares a mutable argument's parts";

  private static final int VERSION_OFFSET = 4;

  private final String owner;

  /** For each variable that is a parameter, its field. */
  private final List<String> variables = new ArrayList<>(List.of("this"));

  private final Set<String> kept = new HashSet<>();
  private final Set<String> mutable = new HashSet<>(Set.of(SHARING));

  /** What is on top of the stack before the instruction in hand, and after it. */
  private @Nullable String before;

  private @Nullable String after;
  private @Nullable String underConstant;

  /** Whether the instruction in hand gets a mutable argument, and is not known to be harmless. */
  private boolean suspect;

  private boolean exposed;

  /** Loads of {@code this}, but those for the parent's constructor and to assign a field. */
  private int otherUsesOfThis = -1;

  private RecordConstructor(Class<?> type) {
    super(Opcodes.ASM9);
    owner = Type.getInternalName(type);
    for (RecordComponent each : type.getRecordComponents()) {
      variables.addAll(Collections.nCopies(Type.getType(each.getType()).getSize(), each.getName()));
      if (!isImmutable(each.getType(), new HashSet<>())) {
        mutable.add(each.getName());
      }
    }
  }

  /** False for a class that is not a record. */
  static boolean mayChange(Class<?> type, String field) {
    return type.isRecord() && !KEPT.get(type).contains(field);
  }

  private static Pattern calls(String... starts) {
    return Pattern.compile("(" + String.join("|", starts) + ").*");
  }

  private static boolean isImmutable(Class<?> type, Set<Class<?>> seen) {
    if (type.isRecord()) {
      return !seen.add(type)
          || Stream.of(type.getRecordComponents())
              .allMatch(each -> isImmutable(each.getType(), seen));
    }
    return type.isPrimitive()
        || (BoundType.of(type) != null && !Date.class.isAssignableFrom(type))
        || type == UUID.class
        || (!type.isArray() && Set.of("java.time", "java.math").contains(type.getPackageName()));
  }

  private static Set<String> kept(Class<?> type) {
    try (InputStream in = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
      return in == null ? Set.of() : kept(type, in.readAllBytes());
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
      return Set.of(); // The last two are how ASM refuses what it does not know.
    }
  }

  private static Set<String> kept(Class<?> type, byte[] classFile) {
    RecordConstructor code = new RecordConstructor(type);
    String canonical =
        Type.getMethodDescriptor(
            Type.VOID_TYPE,
            Stream.of(type.getRecordComponents())
                .map(each -> Type.getType(each.getType()))
                .toArray(Type[]::new));
    ClassVisitor finder =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return name.equals("<init>") && descriptor.equals(canonical) ? code : null;
          }
        };
    // ASM refuses a later JDK's class by its version alone.
    ByteBuffer.wrap(classFile).putInt(VERSION_OFFSET, Opcodes.V17);
    new ClassReader(classFile) {
      @Override
      protected void readBytecodeInstructionOffset(int offset) {
        code.nextInstruction();
      }
    }.accept(finder, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return Set.copyOf(code.kept);
  }

  @Override
  public void visitCode() {
    kept.addAll(variables);
  }

  private void nextInstruction() {
    exposed |= suspect;
    before = after;
    after = null;
    suspect = mutable.contains(CONSTANT.equals(before) ? underConstant : before);
  }

  /** A jump may bring any value. */
  @Override
  public void visitLabel(Label label) {
    exposed |= suspect && CONSTANT.equals(before);
    before = suspect ? SHARING : null;
  }

  @Override
  public void visitInsn(int opcode) {
    suspect &= opcode != Opcodes.POP && opcode != Opcodes.ARRAYLENGTH;
  }

  @Override
  public void visitJumpInsn(int opcode, Label label) {
    suspect &= opcode != Opcodes.IFNULL && opcode != Opcodes.IFNONNULL;
  }

  @Override
  public void visitVarInsn(int opcode, int variable) {
    if (variable == 0) {
      otherUsesOfThis++;
    } else if (variable < variables.size() && opcode < Opcodes.ISTORE) {
      after = variables.get(variable);
    } else if (variable < variables.size()) {
      assign(variables.get(variable));
    }
  }

  @Override
  public void visitIincInsn(int variable, int increment) {
    if (variable < variables.size()) {
      kept.remove(variables.get(variable));
    }
  }

  @Override
  public void visitFieldInsn(int opcode, String holder, String name, String descriptor) {
    if (opcode == Opcodes.PUTFIELD && holder.equals(owner)) {
      otherUsesOfThis--;
      assign(name);
    }
  }

  @Override
  public void visitMethodInsn(
      int opcode, String holder, String name, String descriptor, boolean isInterface) {
    String method = holder + "." + name + descriptor;
    if (EQUAL.matcher(method).matches()) {
      after = before;
    } else if (COPY.matcher(method).matches()) {
      after = suspect ? SHARING : null;
    } else if (CHECK_WITH_MESSAGE.matcher(method).matches() && CONSTANT.equals(before)) {
      after = underConstant;
    } else if (!QUESTION.matcher(method).matches()) {
      return;
    }
    suspect = false;
  }

  @Override
  public void visitLdcInsn(Object value) {
    suspect &= CONSTANT.equals(before);
    underConstant = before;
    after = CONSTANT;
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    if (opcode == Opcodes.CHECKCAST) {
      after = before;
      suspect = false;
    }
  }

  private void assign(String field) {
    suspect &= CONSTANT.equals(before);
    if (!field.equals(before)) {
      kept.remove(field);
    }
  }

  @Override
  public void visitEnd() {
    if (exposed || otherUsesOfThis != 0) {
      kept.removeAll(mutable);
    }
  }
}
