import { randomId } from '@mantine/hooks';
import type { RouteInput, Routes } from '@ninegate/contracts';
import { useMutation } from '@tanstack/react-query';
import { useRef } from 'react';
import { useLocation } from 'wouter';
import { useGateway } from '../session/gateway.js';

/** Starts a run and goes to watch it. Sending the same brief again after a lost answer does not pay for two games. */
export function useStartRun(onStarted?: () => void) {
  const { api } = useGateway();
  const [, navigate] = useLocation();
  const attempt = useRef({ body: '', key: '' });
  return useMutation({
    mutationFn(body: RouteInput<Routes['startRun']>['body']) {
      const text = JSON.stringify(body);
      if (attempt.current.body !== text) attempt.current = { body: text, key: randomId(`${Date.now()}-`) };
      return api.startRun({ body }, { idempotencyKey: attempt.current.key });
    },
    onSuccess({ runId }) {
      onStarted?.();
      navigate(`/runs/${runId}`);
    },
  });
}
