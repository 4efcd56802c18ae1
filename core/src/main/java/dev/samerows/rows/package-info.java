/** Results: values, their keyed hashes, and the ways to read a query in the sandbox. */
@NullMarked
package dev.samerows.rows;

import org.jspecify.annotations.NullMarked;
