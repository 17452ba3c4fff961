/**
 * Walks object graphs into columns and back: codecs, places and sites. Knows no particular class.
 */
@NullMarked
package dev.sheaf.internal.graph;

import org.jspecify.annotations.NullMarked;
