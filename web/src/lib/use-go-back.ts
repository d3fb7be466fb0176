import { useNavigate } from 'react-router-dom';
import * as z from 'zod';

/** The router numbers its history entries from 0, and a redirect or a reload keeps the number. */
const laterEntrySchema = z.object({ idx: z.int().positive() });

/** Goes to the previous page, or to `fallback` where a link from elsewhere opened this one. */
export function useGoBack(fallback: string): () => void {
  const navigate = useNavigate();
  return () => {
    const hasPrevious = laterEntrySchema.safeParse(history.state).success;
    void (hasPrevious ? navigate(-1) : navigate(fallback));
  };
}
