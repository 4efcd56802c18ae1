/** Spider's test-suite accuracy, also for the dialogues of SParC and CoSQL. */
@NullMarked
package dev.samerows.evaluation.spider;

import org.jspecify.annotations.NullMarked;
