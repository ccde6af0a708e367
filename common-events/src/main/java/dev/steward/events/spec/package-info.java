/**
 * Holds an application's specification. Constructors refuse what no cluster could run, and the provisioner applies the
 * operator's policy.
 */
@NullMarked
package dev.steward.events.spec;

import org.jspecify.annotations.NullMarked;
