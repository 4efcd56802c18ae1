/** Names a database by its content. Not part of the API. */
@NullMarked
package dev.samerows.evaluation.internal.files;

import org.jspecify.annotations.NullMarked;
