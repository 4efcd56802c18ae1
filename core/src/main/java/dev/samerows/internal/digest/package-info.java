/** Digests of files and stored entries. */
@NullMarked
package dev.samerows.internal.digest;

import org.jspecify.annotations.NullMarked;
