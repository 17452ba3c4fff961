package dev.sheaf.internal.shape;

import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.sheaf.internal.frame.DoubleSink;
import dev.sheaf.internal.frame.LongSink;
import dev.sheaf.internal.frame.RowPart;
import dev.sheaf.internal.frame.StringSink;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.Encoder;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WriteBranch;
import dev.sheaf.internal.graph.WritePlace;
import dev.sheaf.internal.plan.Kind;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.objectweb.asm.Label;

/**
 * Generates the writer of a shape. A field is the equal of {@code column.add(object.field)}. A
 * place compares the value's class with each that it has met, and goes on in that type's method.
 *
 * <p>For a row frame the values go straight into the frame's three parts. There each method also
 * takes the depth, and returns false as soon as the record needs the general path.
 */
final class WriterGenerator extends Generator {
  // Variables. The first two are the parameters of every method but the entry.
  private static final int VALUE = 1;
  private static final int DEPTH = 2;
  private static final int LEADING = 3;
  private static final int INDEX = 4;

  private final boolean row;
  private final MethodType step;
  private final Set<Class<?>> repeated;

  WriterGenerator(Shape shape) {
    super(shape);
    row = shape.mode == Mode.WRITE_ROW;
    step =
        row
            ? methodType(boolean.class, Object.class, int.class)
            : methodType(void.class, Object.class);
    repeated = row ? shape.repeatedTypes() : Set.of();
  }

  @Override
  void addEntry() {
    Body body = new Body("write", row ? step.dropParameterTypes(1, 2) : step);
    if (row) {
      body.number(0).local(ISTORE, DEPTH);
    }
    if (!repeated.isEmpty()) {
      body.slot(Shape.ENCODER, Encoder.class).local(ALOAD, VALUE);
      body.call(Encoder.class, "startIdentities");
    }
    callStep(body, nameOf(shape.root()), () -> body.local(ALOAD, VALUE));
    end(body);
  }

  /** Calls another method with a value, and gives up if that one does. */
  private void callStep(Body body, String name, Runnable value) {
    body.local(ALOAD, 0);
    value.run();
    if (row) {
      require(body.local(ILOAD, DEPTH).callOwn(name, step), IFNE);
    } else {
      body.callOwn(name, step);
    }
  }

  private static void require(Body body, int jumpIfFine) {
    Label fine = new Label();
    body.jump(jumpIfFine, fine).op(ICONST_0).op(IRETURN).at(fine);
  }

  private void succeed(Body body) {
    if (row) {
      body.op(ICONST_1).op(IRETURN);
    } else {
      body.op(RETURN);
    }
  }

  private void end(Body body) {
    if (row) {
      body.op(ICONST_1);
    }
    body.end(row ? IRETURN : RETURN);
  }

  private void enter(Body body) {
    if (row) {
      body.increment(DEPTH, 1).local(ILOAD, DEPTH).number(Encoder.MAX_OBJECT_DEPTH);
      require(body, IF_ICMPLE);
    } else {
      body.slot(Shape.ENCODER, Encoder.class).call(Encoder.class, "enter");
    }
  }

  private void leave(Body body) {
    if (!row) {
      body.slot(Shape.ENCODER, Encoder.class).call(Encoder.class, "leave");
    }
  }

  @Override
  void addNode(Shape.Node node) {
    Body body = new Body(nameOf(node), step);
    if (node.layout() instanceof FieldLayout layout) {
      writeFields(body, node, layout);
    } else {
      writeParts(body, node, (ContainerLayout) node.layout());
    }
    end(body);
  }

  /** Adds the steps in a range to a method. */
  private interface Steps {
    void add(Body body, int from, int to);
  }

  /** Adds some steps to a method, or to methods of their own if they are many. */
  private void inMethods(Body body, int count, Steps steps) {
    for (int first = 0; first < count; first += FIELDS_PER_METHOD) {
      Body part = body;
      if (count > FIELDS_PER_METHOD) {
        String name = nextName();
        callStep(body, name, () -> body.local(ALOAD, VALUE));
        part = new Body(name, step);
      }
      steps.add(part, first, Math.min(first + FIELDS_PER_METHOD, count));
      if (part != body) {
        end(part);
      }
    }
  }

  private void writeFields(Body body, Shape.Node node, FieldLayout layout) {
    if (layout.places > 0) {
      enter(body);
    }
    inMethods(
        body,
        layout.fields.length,
        (part, from, to) ->
            forFields(
                part, node, from, to, INDEX, (i, atIndex) -> writeField(part, node, i, atIndex)));
    if (layout.places > 0) {
      leave(body);
    }
  }

  private void writeField(Body body, Shape.Node node, int index, boolean atIndex) {
    FieldLayout layout = (FieldLayout) node.layout();
    FieldLayout.Field field = layout.fields[index];
    Shape.Column column = node.columns.get(index);
    Runnable value = () -> body.invoke(layout.getter(index), () -> body.local(ALOAD, VALUE));
    switch (field.kind()) {
      case REFERENCE -> {
        addPlace(column, field.omissible());
        callStep(body, nameOf(column), value);
      }
      case STRING -> {
        if (row) {
          body.slot(Shape.TEXTS, RowPart.class);
        }
        body.slot(column.slot(), StringSink.class);
        value.run();
        body.call(row ? RowPart.class : StringSink.class, row ? "attemptText" : "add");
      }
      default -> writeNumber(body, column, field.kind(), atIndex, value);
    }
  }

  private void writeNumber(
      Body body, Shape.Column column, Kind kind, boolean atIndex, Runnable value) {
    if (row && column.run() > 0) {
      body.slot(Shape.NUMBERS, RowPart.class).number((column.run() - 1) * RowPart.MAX_NUMBER);
      body.call(RowPart.class, "requireRoom");
    }
    Class<?> target = row ? RowPart.class : kind == Kind.DOUBLE ? DoubleSink.class : LongSink.class;
    body.slot(row ? Shape.NUMBERS : column.slot(), target);
    if (atIndex) {
      body.local(ILOAD, INDEX);
    }
    value.run();
    widen(body, kind);
    if (row) {
      body.call(target, kind == Kind.DOUBLE ? "addDouble" : "addNumber");
    } else {
      body.call(target, atIndex ? "set" : "add");
    }
  }

  private static void widen(Body body, Kind kind) {
    switch (kind) {
      case LONG, DOUBLE -> {}
      case FLOAT -> body.call(FieldColumns.class, "fromFloat");
      case BOOLEAN -> body.call(FieldColumns.class, "fromBoolean");
      default -> body.op(I2L);
    }
  }

  /** From its second line on, the method has the parts in the variable of the value. */
  private void writeParts(Body body, Shape.Node node, ContainerLayout layout) {
    Class<?> writer = ContainerLayout.Writer.class;
    int own = node.columns.size() - layout.width;
    body.constant(layout.splitter, ContainerLayout.Splitter.class).local(ALOAD, VALUE);
    body.slot(node.slot, writer).call(writer, "site");
    body.call(ContainerLayout.Splitter.class, "parts").local(ASTORE, VALUE);
    body.slot(node.slot, writer).local(ALOAD, VALUE).call(writer, "begin").local(ISTORE, LEADING);
    body.local(ILOAD, LEADING).number(own);
    if (row) {
      require(body, IF_ICMPLE);
    } else {
      Label known = new Label();
      body.jump(IF_ICMPLE, known).slot(node.slot, writer).local(ALOAD, VALUE);
      body.local(ILOAD, LEADING).call(writer, "writeParts").op(RETURN).at(known);
    }
    node.columns.forEach(place -> addPlace(place, false));
    enter(body);
    Label entries = new Label();
    body.local(ILOAD, LEADING).jump(IFEQ, entries);
    inMethods(
        body,
        own,
        (part, from, to) ->
            IntStream.range(from, to)
                .forEach(i -> writeLeading(part, node.columns.get(layout.width + i), i)));
    body.at(entries);
    if (layout.width > 0) {
      writeEntries(body, node.columns.subList(0, layout.width));
    }
    leave(body);
  }

  private static Body pushParts(Body body) {
    return body.local(ALOAD, VALUE).typed(CHECKCAST, Object[].class);
  }

  /** An array may have fewer cells than others before it. */
  private void writeLeading(Body body, Shape.Column place, int index) {
    Label absent = new Label();
    pushParts(body).op(ARRAYLENGTH).number(index).jump(IF_ICMPLE, absent);
    callStep(body, nameOf(place), () -> pushParts(body).number(index).op(AALOAD));
    body.at(absent);
  }

  private void writeEntries(Body body, List<Shape.Column> entry) {
    Label next = new Label();
    Label done = new Label();
    if (entry.get(entry.size() - 1).choices().stream().anyMatch(this::isNumbered)) {
      pushParts(body.slot(Shape.ENCODER, Encoder.class)).call(Encoder.class, "expectObjects");
    }
    body.local(ILOAD, LEADING).local(ISTORE, INDEX).at(next);
    pushParts(body).op(ARRAYLENGTH).local(ILOAD, INDEX).jump(IF_ICMPLE, done);
    for (Shape.Column place : entry) {
      if (!row && place.choices().stream().anyMatch(WriterGenerator::hasIdentity)) {
        pushParts(body.slot(Shape.ENCODER, Encoder.class)).local(ILOAD, INDEX);
        body.call(Encoder.class, "approach");
      }
      callStep(body, nameOf(place), () -> pushParts(body).local(ILOAD, INDEX).op(AALOAD));
      body.increment(INDEX, 1);
    }
    body.jump(GOTO, next).at(done);
  }

  private static boolean hasIdentity(Shape.Choice choice) {
    return choice.codec().nature() != Codec.Nature.VALUE;
  }

  /** Whether the code compares a value's identity with those of earlier ones. */
  private boolean isNumbered(Shape.Choice choice) {
    return hasIdentity(choice) && (!row || repeated.contains(choice.codec().type()));
  }

  private void addPlace(Shape.Column place, boolean omissible) {
    Body body = new Body(nameOf(place), step);
    Label isNull = new Label();
    body.local(ALOAD, VALUE).jump(IFNULL, isNull);
    for (Shape.Choice choice : place.choices()) {
      Label other = new Label();
      body.local(ALOAD, VALUE).call(Object.class, "getClass");
      body.constant(choice.type(), Class.class).jump(IF_ACMPNE, other);
      if (row) {
        writeInRow(body, choice);
      } else {
        Label written = new Label();
        body.slot(place.slot(), WritePlace.class).slot(choice.slot(), WriteBranch.class);
        body.local(ALOAD, VALUE);
        body.call(WritePlace.class, hasIdentity(choice) ? "selectsObject" : "selectsValue");
        body.jump(IFEQ, written);
        callStep(body, nameOf(choice.node()), () -> body.local(ALOAD, VALUE));
        body.at(written);
      }
      succeed(body);
      body.at(other);
    }
    if (row) {
      body.op(ICONST_0).op(IRETURN).at(isNull);
      body.slot(Shape.STRUCTURE, RowPart.class).number(WritePlace.NULL_TOKEN);
      body.call(RowPart.class, "attemptToken");
    } else {
      body.slot(place.slot(), WritePlace.class).local(ALOAD, VALUE);
      body.call(WritePlace.class, omissible ? "selectOrOmit" : "select");
      body.local(ALOAD, VALUE).call(ValueWriter.class, "write").op(RETURN).at(isNull);
      body.slot(place.slot(), WritePlace.class).call(WritePlace.class, "writeNull");
    }
    end(body);
  }

  private void writeInRow(Body body, Shape.Choice choice) {
    if (isNumbered(choice)) {
      body.slot(Shape.ENCODER, Encoder.class).local(ALOAD, VALUE).call(Encoder.class, "isNew");
      require(body, IFNE);
    }
    if (choice.token() >= 0) {
      body.slot(Shape.STRUCTURE, RowPart.class).number(choice.token());
      body.call(RowPart.class, "attemptToken");
    } else {
      body.slot(Shape.STRUCTURE, RowPart.class).number(0).call(RowPart.class, "requireRoom");
      body.slot(choice.slot(), WriteBranch.class);
      require(body.call(WriteBranch.class, "declare"), IFNE);
    }
    Shape.Node node = choice.node();
    if (node.interpreter == null) {
      body.slot(node.slot, ValueWriter.class).local(ALOAD, VALUE).call(ValueWriter.class, "write");
    } else {
      callStep(body, nameOf(node), () -> body.local(ALOAD, VALUE));
    }
  }
}
