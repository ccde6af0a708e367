/** Turns a specification into the objects that it asks for, as pure functions. */
@NullMarked
package dev.steward.provisioner.application.render;

import org.jspecify.annotations.NullMarked;
