/** Where a database server is, and how to log in to it. */
@NullMarked
package dev.samerows.internal.source;

import org.jspecify.annotations.NullMarked;
