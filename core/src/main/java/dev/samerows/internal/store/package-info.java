/** The persistent cache of the golds' row hashes. */
@NullMarked
package dev.samerows.internal.store;

import org.jspecify.annotations.NullMarked;
