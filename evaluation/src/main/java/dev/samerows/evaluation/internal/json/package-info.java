/** JSON as plain Java values. */
@NullMarked
package dev.samerows.evaluation.internal.json;

import org.jspecify.annotations.NullMarked;
