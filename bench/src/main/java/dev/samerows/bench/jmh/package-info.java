/** Runs the JMH suites on the right JDKs and sums them up. */
@NullMarked
package dev.samerows.bench.jmh;

import org.jspecify.annotations.NullMarked;
