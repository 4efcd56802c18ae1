/** The threads that run queries, and the watchdog that stops them. */
@NullMarked
package dev.samerows.internal.workers;

import org.jspecify.annotations.NullMarked;
