/** What the sandbox needs of an engine, whichever it is and however it is called. */
@NullMarked
package dev.samerows.internal.engine;

import org.jspecify.annotations.NullMarked;
