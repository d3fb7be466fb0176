import { ChevronDown, ChevronUp } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import { paths } from '../../lib/paths';
import { Button, buttonClass } from '../../ui/button';
import { Card } from '../../ui/card';
import { ConfigList, FetchConfigsButton, useConfigList } from './config-list';

function OpenConfigList() {
  const [page, setPage] = useState(1);
  return <ConfigList query={useConfigList(page)} onPage={setPage} />;
}

export function AllConfigsSection() {
  const [isOpen, setOpen] = useState(false);
  const actions = (
    <>
      <FetchConfigsButton />
      <Link to={paths.allRouterConfigs} className={buttonClass('ghost')}>
        Open as a page
      </Link>
      <Button
        icon={isOpen ? ChevronUp : ChevronDown}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {isOpen ? 'Hide' : 'Show'}
      </Button>
    </>
  );
  return (
    <Card title="All Router Configurations" actions={actions}>
      {isOpen && <OpenConfigList />}
    </Card>
  );
}
