import type { Fixer } from "../fixer.ts";
import { adopt, forceConflicts, takeOwnership } from "./adopt.ts";
import { applyCrdsFirst } from "./apply-crds.ts";
import { keepOldSchema, migrateStoredObjects } from "./compatible-crd.ts";
import { crdChart } from "./crd-chart.ts";
import { crdSubchart } from "./crd-subchart.ts";
import { addCrdSwitch, switchCrdsOff } from "./crd-switch.ts";
import { dropDuplicate } from "./drop-duplicate.ts";
import { enableByDefault, enableProvider, stopSkippingCrds } from "./enable-provider.ts";
import { dropForce } from "./flags.ts";
import { hookWeights, installOnlyHook, postInstallHook, replaceLeftover, skipHooks } from "./hooks.ts";
import { keepByValue, keepInChart, keepInCluster } from "./keep-policy.ts";
import { moveHookToCrds, moveToCrds } from "./move-to-crds.ts";
import { addNamespace, createNamespace } from "./namespace.ts";
import { applyRenderedCrdFiles, moveToTemplates, renderCrdFiles } from "./render-crd-files.ts";
import { addWait, deleteFirst, dropWait, keepSupplier, preDeleteHook, supplierFirst } from "./pods.ts";
import { recreate } from "./recreate.ts";
import { changeOperation, keepReleaseValues, unlockRelease } from "./release-state.ts";
import { repack } from "./repack.ts";
import { applyRepairedCrd, repairCrd } from "./repair-crd.ts";
import { restoreCrdFiles } from "./restore-crd-files.ts";
import {
  migrateBuiltIn,
  serveVersionAgain,
  switchRemovedKindOff,
  useServedVersion,
} from "./served-version.ts";
import { moveStrayFiles, moveStrayResources } from "./strays.ts";
import { templateCrds } from "./template-crds.ts";
import { twoPhases } from "./two-phases.ts";
import { createResourcesFirst, failOpenAtFirst, failOpenByValue, preInstallHook } from "./webhook.ts";

/** For each rule, the fixes to try, best first. Where there is none, a person must decide. */
export const FIXERS: Record<string, Fixer[]> = {
  "missing-api": [moveStrayFiles],
  "crd-too-late": [moveStrayResources, moveToCrds, applyCrdsFirst, crdChart, postInstallHook],
  "runtime-api": [twoPhases],
  "provider-disabled": [enableProvider, enableByDefault, applyCrdsFirst],
  "crd-install-hook": [moveToCrds, applyCrdsFirst, stopSkippingCrds],
  "crds-dropped": [restoreCrdFiles, moveHookToCrds, applyCrdsFirst, stopSkippingCrds],
  "templated-crds-dir": [renderCrdFiles, moveToTemplates, applyRenderedCrdFiles],
  "invalid-crd": [repairCrd, moveStrayFiles, applyRepairedCrd],
  "removed-api": [repairCrd, migrateBuiltIn, applyRepairedCrd, switchRemovedKindOff],
  "version-not-served": [applyCrdsFirst, useServedVersion, serveVersionAgain],
  "invalid-cr": [applyCrdsFirst],
  "unknown-field": [applyCrdsFirst],
  "duplicate-crd": [switchCrdsOff, dropDuplicate, addCrdSwitch, moveToCrds],
  "ownership-conflict": [
    switchCrdsOff,
    dropDuplicate,
    forceConflicts,
    adopt,
    takeOwnership,
    moveHookToCrds,
    skipHooks,
    addCrdSwitch,
    replaceLeftover,
  ],
  "skip-crds-ignored": [switchCrdsOff, addCrdSwitch, moveToCrds],
  "webhook-not-ready": [
    useServedVersion,
    addWait,
    failOpenByValue,
    failOpenAtFirst,
    createResourcesFirst,
    preInstallHook,
    twoPhases,
  ],
  "hook-order": [
    hookWeights,
    keepSupplier,
    supplierFirst,
    moveToCrds,
    postInstallHook,
    preDeleteHook,
    applyCrdsFirst,
  ],
  "never-ready": [keepSupplier, supplierFirst, dropWait],
  "stuck-finalizer": [deleteFirst],
  "capability-gated": [moveToCrds, applyCrdsFirst, crdChart],
  "missing-namespace": [createNamespace, addNamespace],
  "crd-not-upgraded": [applyCrdsFirst, templateCrds],
  "release-state": [unlockRelease, changeOperation, keepReleaseValues],
  "crd-deleted": [keepReleaseValues, keepInCluster, keepByValue, keepInChart, moveHookToCrds],
  "data-deleted": [keepReleaseValues, keepInCluster, keepByValue, keepInChart, installOnlyHook],
  "immutable-field": [keepReleaseValues, recreate],
  "breaking-crd-change": [keepOldSchema, migrateStoredObjects],
  "release-too-large": [crdSubchart, switchCrdsOff],
  "invalid-flags": [dropForce],
  "chart-packing": [repack],
};
