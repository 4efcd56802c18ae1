/** Labels for pairs: from running them where that settles it, and else from a panel of models. */
@NullMarked
package dev.samerows.evaluation.labelling;

import org.jspecify.annotations.NullMarked;
