package dev.sheaf.internal.frame;

import org.jspecify.annotations.Nullable;

/** A column, written or read, as a {@link ColumnGroup} sees it: a cursor that runs up to an end. */
abstract class GroupMember {
  @Nullable ColumnGroup group;

  /** The index of the next value. */
  abstract int cursor();

  /** How far a group may move the cursor; zero where the column must move by itself. */
  abstract int end();

  abstract void moveTo(int cursor, int end);

  /** Takes the cursor back from the column's group, and returns whether that held it. */
  final boolean leaveGroup() {
    return group != null && group.returnCursor();
  }
}
