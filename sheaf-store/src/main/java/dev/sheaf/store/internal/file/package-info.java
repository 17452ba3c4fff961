/** The format of object files, on any file system. See {@code docs/files.md}. */
@NullMarked
package dev.sheaf.store.internal.file;

import org.jspecify.annotations.NullMarked;
