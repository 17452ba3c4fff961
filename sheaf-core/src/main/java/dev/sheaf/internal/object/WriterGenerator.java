package dev.sheaf.internal.object;

import static dev.sheaf.internal.object.GeneratedClass.FIELDS_PER_METHOD;
import static dev.sheaf.internal.object.GeneratedClass.call;
import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.sheaf.internal.graph.Encoder;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WriteSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.objectweb.asm.MethodVisitor;

/**
 * Generates the writer of a class without write hooks. For each field it does the equal of {@code
 * column.add(object.field)}, or for a place {@code place.select(value).write(value)}.
 */
final class WriterGenerator {
  private static final MethodType WRITE = methodType(void.class, Object.class);

  private final List<Member> members;
  private final GeneratedClass generated;

  private WriterGenerator(Layout layout) {
    members = layout.members;
    List<Class<?>> slots = new ArrayList<>();
    members.forEach(member -> slots.add(FieldColumns.sinkType(member.kind())));
    slots.add(Encoder.class);
    generated = new GeneratedClass(layout.type, ValueWriter.class, slots);
  }

  static Function<WriteSite, ValueWriter> generate(Layout layout) {
    return new WriterGenerator(layout).define(!layout.isFlat()).andThen(ValueWriter.class::cast);
  }

  private Function<WriteSite, Object> define(boolean nests) {
    MethodVisitor code = generated.method("write", WRITE);
    if (nests) {
      callEncoder(code, "enter");
    }
    for (int first = 0; first < members.size(); first += FIELDS_PER_METHOD) {
      code.visitVarInsn(ALOAD, 0);
      code.visitVarInsn(ALOAD, 1);
      generated.callOwn(code, "write" + first, WRITE);

      MethodVisitor part = generated.method("write" + first, WRITE);
      for (int i = first; i < Math.min(first + FIELDS_PER_METHOD, members.size()); i++) {
        writeField(part, i);
      }
      GeneratedClass.end(part, RETURN);
    }
    if (nests) {
      callEncoder(code, "leave");
    }
    GeneratedClass.end(code, RETURN);
    return generated.define(members, FieldColumns::sink, WriteSite::encoder);
  }

  private void callEncoder(MethodVisitor code, String method) {
    generated.loadSlot(code, members.size());
    call(code, Encoder.class, method, methodType(void.class));
  }

  private void writeField(MethodVisitor code, int index) {
    Member member = members.get(index);
    Class<?> column = FieldColumns.sinkType(member.kind());
    MethodType add = methodType(void.class, member.kind().javaType());
    MethodHandle getter = member.getter();
    generated.loadSlot(code, index);
    generated.loadHandle(code, getter);
    code.visitVarInsn(ALOAD, 1);
    GeneratedClass.invoke(code, getter);
    switch (member.kind()) {
      case BOOLEAN -> call(code, column, "addBoolean", add);
      case FLOAT -> call(code, column, "addFloat", add);
      case LONG, DOUBLE, STRING -> call(code, column, "add", add);
      case BYTE, CHAR, SHORT, INT -> {
        code.visitInsn(I2L);
        call(code, column, "add", methodType(void.class, long.class));
      }
      case REFERENCE -> {
        code.visitInsn(DUP);
        code.visitVarInsn(ASTORE, 2);
        String select = member.omissible ? "selectOrOmit" : "select";
        call(code, column, select, methodType(ValueWriter.class, Object.class));
        code.visitVarInsn(ALOAD, 2);
        call(code, ValueWriter.class, "write", WRITE);
      }
    }
  }
}
