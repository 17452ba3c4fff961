package dev.sheaf.internal.graph;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.MalformedException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Numbers the objects of a record being read, for back references and deferred values. */
final class Links {
  private static final Object BEING_READ = new Object();

  private List<@Nullable Object> objects = new ArrayList<>();
  private final Queue<Deferred> deferred = new ArrayDeque<>(0);
  private boolean hasDrafts;

  private record Deferred(ReadPlace place, Draft draft) {}

  /** Gives each object that a reader builds the next number. */
  ValueReader numbering(ValueReader reader) {
    return new Numbering(reader);
  }

  private final class Numbering implements ValueReader {
    final ValueReader reader;

    Numbering(ValueReader reader) {
      this.reader = reader;
    }

    @Override
    public @Nullable Object read() {
      int number = objects.size();
      objects.add(BEING_READ);
      Object value = reader.read();
      if (objects.get(number) instanceof Draft early) { // Its own parts referred back to it.
        early.become(value);
        value = value instanceof Draft ? early : value;
      }
      objects.set(number, value);
      return value;
    }
  }

  @Nullable Object lookUp(long number) {
    int index = ByteSource.checkCount(number, objects.size() - 1);
    if (objects.get(index) == BEING_READ) {
      objects.set(index, newDraft());
    }
    return objects.get(index);
  }

  Draft defer(ReadPlace place) {
    Draft draft = newDraft();
    objects.add(draft);
    deferred.add(new Deferred(place, draft));
    return draft;
  }

  private Draft newDraft() {
    hasDrafts = true;
    return new Draft();
  }

  /** Whether a value of this record can be a draft. */
  boolean hasDrafts() {
    return hasDrafts;
  }

  /** Reads what the record deferred, and completes every draft. */
  @Nullable Object finish(@Nullable Object root) {
    for (Deferred next = deferred.poll(); next != null; next = deferred.poll()) {
      if (!(next.place.select() instanceof Numbering numbering)) {
        throw new MalformedException("a deferred value is not an object");
      }
      next.draft.become(numbering.reader.read());
    }
    return root instanceof Draft draft ? Linker.link(draft) : root;
  }

  void clear() {
    objects = new ArrayList<>(); // A store into a young array skips the costly barrier.
    deferred.clear();
    hasDrafts = false;
  }
}
