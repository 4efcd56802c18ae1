/** How often an environment accepts wrong SQL and refuses right SQL. */
@NullMarked
package dev.samerows.evaluation.confusion;

import org.jspecify.annotations.NullMarked;
