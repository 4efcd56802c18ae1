/** The JMH suites. In each, the method named {@code boxed} is the baseline. */
@NullMarked
package dev.samerows.bench.suites;

import org.jspecify.annotations.NullMarked;
