// Creates the model that its argument names, and prints its reports until it is available.
import { randomUUID } from 'node:crypto';
import kafkajs from 'kafkajs';

const brokers = (process.env.STEWARD_KAFKA_BOOTSTRAP ?? '127.0.0.1:9092').split(',');
const kafka = new kafkajs.Kafka({ brokers, logLevel: kafkajs.logLevel.NOTHING });
const data = { modelUuid: randomUUID(), name: process.argv[2] ?? 'example', version: 1 };

const producer = kafka.producer({ allowAutoTopicCreation: false });
await producer.connect();
const event = { specversion: '1.0', id: randomUUID(), source: '/example', type: 'steward.model.created', data };
await producer.send({ topic: 'steward.models', messages: [{ key: data.modelUuid, value: JSON.stringify(event) }] });
await producer.disconnect();

// Steward writes its reports in transactions, and this client reads only committed ones by default.
const consumer = kafka.consumer({ groupId: `example-${randomUUID()}`, allowAutoTopicCreation: false, maxWaitTimeInMs: 200 });
await consumer.connect();
await consumer.subscribe({ topic: 'steward.model-reports', fromBeginning: true });
await new Promise((resolve, reject) => {
  setTimeout(reject, 60000, new Error(`${data.name} did not become available within a minute`)).unref();
  consumer.run({
    autoCommit: false,
    eachMessage: async ({ message }) => {
      if (String(message.key) !== data.modelUuid) return;
      const report = JSON.parse(message.value).data;
      console.log(`${data.name} is ${report.status}. ${report.message}`);
      if (report.observed.created > data.version) reject(new Error(`Version ${report.observed.created} has overtaken this event`));
      if (report.observed.created !== data.version || report.status === 'waiting') return;
      // Any other status, such as blocked, suspended or retired, lasts until someone acts.
      if (report.status === 'available') resolve();
      else reject(new Error(`${data.name} is ${report.status}`));
    },
  }).catch(reject);
}).finally(() => consumer.disconnect());
