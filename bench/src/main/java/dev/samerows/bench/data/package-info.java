/** Generated databases and queries, the same on every run. */
@NullMarked
package dev.samerows.bench.data;

import org.jspecify.annotations.NullMarked;
