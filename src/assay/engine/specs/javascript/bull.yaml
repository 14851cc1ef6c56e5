library: Bull and BullMQ
packages: bull bullmq bee-queue
aliases:
  <injected-queue>: bullmq.Queue
types:
  bull bull.Queue bullmq.Queue bee-queue: <job-queue>
builtins:
  # A queue is known by its name, as an event is.
  - {names: &queues bull bullmq.Queue bee-queue, does: same, args: [0]}
  - {names: <job-queue>.add, does: emit, args: [self, 1], when: [{arg: 0, kind: text}]}
  - {names: <job-queue>.(add|createJob), does: emit, args: [self, 0]}
  - {names: <job-queue>.process, does: listen, args: [self, -1]}
  - {names: bullmq.Worker <listen>, does: listen, args: [0, 1]}
states:
  - {names: *queues, sets: job-queue}
examples:
  - queues.js: |
      const { Queue } = require("bullmq");
      const Bull = require("bull");

      exports.thumbnails = new Queue("thumbnails");
      exports.prints = new Bull("prints");
    app.js: |
      const app = require("express")();
      const { thumbnails, prints } = require("./queues");

      app.get("/thumbnail", (req, res) => thumbnails.add("resize", { file: req.query.file, size: "small" }));
      app.get("/print", (req, res) => prints.add({ file: req.query.file }));
    worker.js: |
      const { exec } = require("child_process");
      const { Worker } = require("bullmq");
      const { prints } = require("./queues");

      new Worker("thumbnails", async (job) => {
        exec("convert " + job.data.file); // expect: CWE-78
        exec("convert " + job.data.size); // safe: CWE-78
      });
      new Worker("backups", async (job) => exec("tar " + job.data.file)); // safe: CWE-78
      prints.process(2, async ({ data }) => exec("lp " + data.file)); // expect: CWE-78
  - names.ts: |
      export enum Queues { Imports = "imports", Backups = "backups" }
    imports.controller.ts: |
      import { InjectQueue } from "@nestjs/bullmq";
      import { Body, Controller, Post } from "@nestjs/common";
      import { EventEmitter2 } from "@nestjs/event-emitter";
      import { Queue } from "bullmq";
      import { Queues } from "./names";

      @Controller("imports")
      export class ImportsController {
        constructor(@InjectQueue(Queues.Imports) private queue: Queue, private events: EventEmitter2) {}

        @Post()
        async start(@Body() body) {
          await this.queue.add("download", { url: body.url });
          this.events.emit("import.started", { hook: body.hook, log: "https://logs.example/" });
        }
      }
    workers.ts: |
      import { Processor, WorkerHost } from "@nestjs/bullmq";
      import { Injectable } from "@nestjs/common";
      import { OnEvent } from "@nestjs/event-emitter";
      import { Job } from "bullmq";
      import { Queues } from "./names";

      @Processor(Queues.Imports)
      export class Importer extends WorkerHost {
        async process(job: Job) {
          await fetch(job.data.url); // expect: CWE-918
        }
      }

      @Processor(Queues.Backups)
      export class Archiver extends WorkerHost {
        async process(job: Job) {
          await fetch(job.data.url); // safe: CWE-918
        }
      }

      @Injectable()
      export class Notifier {
        @OnEvent("import.started")
        async notify(event) {
          await fetch(event.hook); // expect: CWE-918
          await fetch(event.log); // safe: CWE-918
        }
      }
