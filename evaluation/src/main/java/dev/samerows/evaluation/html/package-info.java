/** A run as one HTML file that needs no network. */
@NullMarked
package dev.samerows.evaluation.html;

import org.jspecify.annotations.NullMarked;
