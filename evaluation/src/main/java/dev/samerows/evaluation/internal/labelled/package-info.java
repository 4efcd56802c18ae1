/** What the commands on labelled pairs share. Not part of the API. */
@NullMarked
package dev.samerows.evaluation.internal.labelled;

import org.jspecify.annotations.NullMarked;
