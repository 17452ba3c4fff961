package dev.sheaf.internal.cycle;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.identity.ObjectList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What is unfinished in the record being built: its objects by number, deferred values, checks. */
public final class LinkState {
  private static final Object NULL = new Object();

  /** Holds null for an object that is being built, and {@link #NULL} for one that became null. */
  private final ObjectList objects = new ObjectList();

  private final Queue<Deferred> deferred = new ArrayDeque<>(0);
  private final List<Check> checks = new ArrayList<>(0);
  private final @Nullable ReadBudget budget;

  /** The classes of this record that the reader does not trust. Each value of one is a draft. */
  public final Set<Class<?>> untrusted = new LinkedHashSet<>();

  private boolean hasDrafts;
  private boolean hasChecks;

  /**
   * Whether some draft can be finished only at the end of the record, and not just when an
   * enclosing hook runs.
   */
  private boolean hasGaps;

  /** How many objects with a {@code readObject}-style hook are having their parts read. */
  private int openHooks;

  /** Whether some hook has been put off, so that those after it must wait too. */
  private boolean hooksWait;

  /** Whether some object of this record has been referred to again. */
  private boolean shares;

  /** How many of the objects that are still being built have been referred to by their parts. */
  private int openCycles;

  /** Whether a cycle of this record has been left to the {@link Linker}, as all after it are. */
  private boolean cyclesWait;

  private record Deferred(Supplier<@Nullable Object> source, Draft draft) {}

  private record Check(Runnable action, int priority) {}

  /** The budget is null for a copy, whose source is the application itself. */
  public LinkState(@Nullable ReadBudget budget) {
    this.budget = budget;
  }

  /**
   * Charges the read budget for the hashing that an assembly is about to do. Only sharing makes
   * hashing costly.
   */
  public void charge(Assembly assembly, @Nullable Object[] parts) {
    if (shares && budget != null && budget.isEnforced()) {
      budget.chargeHashing(assembly.keys(parts));
    }
  }

  public void charge(@Nullable Object key) {
    if (shares && budget != null && budget.isEnforced()) {
      budget.chargeHashing(Collections.singletonList(key));
    }
  }

  /** Gives the next number to an object that is about to be built. */
  public int reserve() {
    return objects.addEmpty();
  }

  /** Records what was built under a number, and returns what stands for it. */
  public @Nullable Object settle(int number, @Nullable Object value) {
    if (objects.get(number) instanceof Draft early) { // Its own parts referred back to it.
      early.become(value);
      value = value instanceof Draft ? early : value;
      if (--openCycles == 0 && !cyclesWait) {
        cyclesWait = !PlainCycles.finish(early);
        value = early.filled ? early.value : value;
      }
    }
    objects.set(number, value == null ? NULL : value);
    return value;
  }

  public @Nullable Object lookUp(long number) {
    int index = ByteSource.checkCount(number, objects.size() - 1);
    shares = true;
    if (objects.get(index) == null) {
      objects.set(index, newDraft());
      openCycles++;
    }
    Object object = objects.get(index);
    if (object instanceof Draft draft) {
      if (draft.filled) {
        return draft.value;
      }
      if (!hooksWait) { // It was in a field that its class no longer has.
        expectDrafts();
      }
    }
    return object == NULL ? null : object;
  }

  /** Numbers a value that the source will give once the record's root has returned. */
  public Draft defer(Supplier<@Nullable Object> source) {
    Draft draft = newDraft();
    objects.set(reserve(), draft);
    deferred.add(new Deferred(source, draft));
    hooksWait = true; // The deferred value may hold hooks that must run first.
    return draft;
  }

  private Draft newDraft() {
    expectDrafts();
    return new Draft();
  }

  public void expectDrafts() {
    hasGaps = true;
    hasDrafts = true;
    hasChecks = true; // Even a record that numbers no objects must then be finished.
  }

  public void openHook() {
    openHooks++;
  }

  /** Builds an object that has hooks, or returns a draft if it is not their turn yet. */
  public @Nullable Object assembleInTurn(Assembly assembly, @Nullable Object[] parts) {
    if (assembly.hooks() == Assembly.Hooks.AROUND_PARTS) {
      openHooks--;
    }
    if (openHooks == 0 && !hooksWait && !(hasDrafts && Draft.isAmong(parts))) {
      charge(assembly, parts);
      return assembly.build(parts);
    }
    Draft draft = new Draft(assembly, parts);
    hooksWait = openHooks > 0 || hasGaps;
    hasDrafts = hooksWait;
    return hooksWait ? draft : Linker.link(draft, this);
  }

  /** Whether a value of this record can be a draft. */
  public boolean hasDrafts() {
    return hasDrafts;
  }

  public void afterRecord(Runnable check, int priority) {
    checks.add(new Check(check, priority));
    hasChecks = true;
  }

  /**
   * Notes a value that is shared without a reference, such as a long string, so that hashing it is
   * charged too.
   */
  public void noteSharing() {
    shares = true;
    hasChecks = true;
  }

  public boolean shares() {
    return shares;
  }

  public boolean hasChecks() {
    return hasChecks;
  }

  /** Whether {@link #finish} has anything to do. */
  public boolean isPending() {
    return objects.size() > 0 || hasChecks;
  }

  /** Completes the record, and forgets it. */
  public @Nullable Object finish(@Nullable Object root) {
    if (hasDrafts) {
      for (Deferred next = deferred.poll(); next != null; next = deferred.poll()) {
        next.draft.become(next.source.get());
      }
      root = root instanceof Draft draft ? Linker.link(draft, this) : root;
      untrusted.clear();
      hasDrafts = false;
      hasGaps = false;
      hooksWait = false;
    }
    if (!checks.isEmpty()) {
      Collections.reverse(checks); // Among equals, Java runs the latest first.
      checks.sort(Comparator.comparingInt(Check::priority).reversed());
      checks.forEach(check -> check.action.run());
      checks.clear();
    }
    hasChecks = false;
    objects.clear();
    shares = false;
    cyclesWait = false;
    return root;
  }

  public void abandon() {
    objects.clear();
    deferred.clear();
    untrusted.clear();
    checks.clear();
    hasChecks = false;
    hasDrafts = false;
    hasGaps = false;
    hooksWait = false;
    openHooks = 0;
    openCycles = 0;
    cyclesWait = false;
    shares = false;
  }
}
