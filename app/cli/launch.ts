#!/usr/bin/env node
import path from "node:path";
import { loadCompiled } from "./compiled.ts";

loadCompiled(path.join(__dirname, "main.js"));
