package dev.sheaf.internal.object;

import static dev.sheaf.internal.object.GeneratedClass.FIELDS_PER_METHOD;
import static dev.sheaf.internal.object.GeneratedClass.call;
import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.I2B;
import static org.objectweb.asm.Opcodes.I2C;
import static org.objectweb.asm.Opcodes.I2S;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.SIPUSH;

import dev.sheaf.internal.graph.Draft;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.plan.Kind;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Generates the reader of a class that has no hooks and has not changed. For each field it does the
 * equal of {@code object.field = column.next()}. A value that is a draft goes to {@link
 * Unfinished}.
 */
final class ReaderGenerator {
  /** A record's components are all read in one method, which must stay small enough to compile. */
  static final int MAX_COMPONENTS = 128;

  private static final MethodType READ = methodType(Object.class);

  /** Takes the object and its holes so far, and returns its holes. */
  private static final MethodType READ_PART =
      methodType(Object[].class, Object.class, Object[].class);

  private static final String DRAFT = Type.getInternalName(Draft.class);

  private final Layout layout;
  private final List<Member> members;
  private final GeneratedClass generated;
  private int places;

  private ReaderGenerator(Layout layout) {
    this.layout = layout;
    members = layout.members;
    List<Class<?>> slots = new ArrayList<>();
    members.forEach(member -> slots.add(FieldColumns.sourceType(member.kind())));
    slots.add(Unfinished.class);
    generated = new GeneratedClass(layout.type, ValueReader.class, slots);
  }

  static Function<ReadSite, ValueReader> generate(Layout layout) {
    Function<Object[], Object> constructor = new ReaderGenerator(layout).define();
    List<Member> members = layout.members;
    Unfinished unfinished = new Unfinished(layout);
    return site -> {
      Object[] slots = new Object[members.size() + 1];
      for (int i = 0; i < members.size(); i++) {
        slots[i] = FieldColumns.source(members.get(i).plan, site);
      }
      slots[members.size()] = unfinished;
      return (ValueReader) constructor.apply(slots);
    };
  }

  private Function<Object[], Object> define() {
    MethodVisitor code = generated.method("read", READ);
    if (layout.type.isRecord()) {
      readRecord(code);
    } else {
      readObject(code);
    }
    GeneratedClass.end(code, ARETURN);
    return generated.define();
  }

  private void readObject(MethodVisitor code) {
    generated.loadHandle(code, layout.creator);
    GeneratedClass.invoke(code, layout.creator);
    code.visitVarInsn(ASTORE, 1);
    code.visitInsn(ACONST_NULL);
    code.visitVarInsn(ASTORE, 2);
    for (int first = 0; first < members.size(); first += FIELDS_PER_METHOD) {
      code.visitVarInsn(ALOAD, 0);
      code.visitVarInsn(ALOAD, 1);
      code.visitVarInsn(ALOAD, 2);
      generated.callOwn(code, "read" + first, READ_PART);
      code.visitVarInsn(ASTORE, 2);

      MethodVisitor part = generated.method("read" + first, READ_PART);
      for (int i = first; i < Math.min(first + FIELDS_PER_METHOD, members.size()); i++) {
        readField(part, i);
      }
      part.visitVarInsn(ALOAD, 2);
      GeneratedClass.end(part, ARETURN);
    }
    generated.loadSlot(code, members.size());
    code.visitVarInsn(ALOAD, 1);
    code.visitVarInsn(ALOAD, 2);
    call(code, Unfinished.class, "object", methodType(Object.class, Object.class, Object[].class));
  }

  private void readField(MethodVisitor code, int index) {
    Member member = members.get(index);
    Type type = Type.getType(member.kind().javaType());
    next(code, index);
    code.visitVarInsn(type.getOpcode(ISTORE), 3);
    Label done = new Label();
    if (member.kind() == Kind.REFERENCE) {
      Label whole = new Label();
      code.visitVarInsn(ALOAD, 3);
      code.visitTypeInsn(INSTANCEOF, DRAFT);
      code.visitJumpInsn(IFEQ, whole);
      generated.loadSlot(code, members.size());
      code.visitVarInsn(ALOAD, 2);
      code.visitIntInsn(SIPUSH, places++);
      code.visitVarInsn(ALOAD, 3);
      call(
          code,
          Unfinished.class,
          "withHole",
          methodType(Object[].class, Object[].class, int.class, Object.class));
      code.visitVarInsn(ASTORE, 2);
      code.visitJumpInsn(GOTO, done);
      code.visitLabel(whole);
    }
    MethodHandle setter = member.setter();
    generated.loadHandle(code, setter);
    code.visitVarInsn(ALOAD, 1);
    code.visitVarInsn(type.getOpcode(ILOAD), 3);
    GeneratedClass.invoke(code, setter);
    code.visitLabel(done);
  }

  private void readRecord(MethodVisitor code) {
    Label unfinished = new Label();
    for (int i = 0; i < members.size(); i++) {
      next(code, i);
      code.visitVarInsn(Type.getType(javaType(i)).getOpcode(ISTORE), variable(i));
    }
    for (int i = 0; i < members.size(); i++) {
      if (members.get(i).kind() == Kind.REFERENCE) {
        loadComponent(code, i);
        code.visitTypeInsn(INSTANCEOF, DRAFT);
        code.visitJumpInsn(IFNE, unfinished);
      }
    }
    generated.loadHandle(code, layout.creator);
    for (int i = 0; i < members.size(); i++) {
      loadComponent(code, i);
    }
    GeneratedClass.invoke(code, layout.creator);
    if (!layout.isFlat()) {
      code.visitInsn(ARETURN);
      code.visitLabel(unfinished);
      draftRecord(code);
    }
  }

  private void draftRecord(MethodVisitor code) {
    generated.loadSlot(code, members.size());
    code.visitIntInsn(SIPUSH, members.size());
    code.visitTypeInsn(ANEWARRAY, "java/lang/Object");
    for (int i = 0; i < members.size(); i++) {
      code.visitInsn(DUP);
      code.visitIntInsn(SIPUSH, i);
      loadComponent(code, i);
      if (javaType(i).isPrimitive()) {
        Class<?> box = methodType(javaType(i)).wrap().returnType();
        GeneratedClass.callStatic(code, box, "valueOf", methodType(box, javaType(i)));
      }
      code.visitInsn(AASTORE);
    }
    call(code, Unfinished.class, "record", methodType(Object.class, Object[].class));
  }

  private Class<?> javaType(int index) {
    return members.get(index).kind().javaType();
  }

  private static int variable(int component) {
    return 1 + 2 * component;
  }

  private void loadComponent(MethodVisitor code, int index) {
    code.visitVarInsn(Type.getType(javaType(index)).getOpcode(ILOAD), variable(index));
  }

  /** Pushes the next value of a field's column. */
  private void next(MethodVisitor code, int index) {
    Kind kind = members.get(index).kind();
    Class<?> column = FieldColumns.sourceType(kind);
    MethodType next = methodType(kind.javaType());
    generated.loadSlot(code, index);
    switch (kind) {
      case BOOLEAN -> call(code, column, "nextBoolean", next);
      case FLOAT -> call(code, column, "nextFloat", next);
      case INT -> call(code, column, "nextInt", next);
      case LONG, DOUBLE, STRING -> call(code, column, "next", next);
      case BYTE, CHAR, SHORT -> {
        call(code, column, "nextInt", methodType(int.class));
        code.visitInsn(kind == Kind.BYTE ? I2B : kind == Kind.CHAR ? I2C : I2S);
      }
      case REFERENCE -> {
        call(code, column, "select", methodType(ValueReader.class));
        call(code, ValueReader.class, "read", READ);
      }
    }
  }
}
