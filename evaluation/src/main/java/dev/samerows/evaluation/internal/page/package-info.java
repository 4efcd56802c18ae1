/** What all HTML pages share. Not part of the API. */
@NullMarked
package dev.samerows.evaluation.internal.page;

import org.jspecify.annotations.NullMarked;
