import {
  BadGatewayException,
  BadRequestException,
  Body,
  Controller,
  Get,
  HttpCode,
  Inject,
  NotFoundException,
  Param,
  Post,
  Put,
  Query,
  StreamableFile,
  UseGuards,
} from '@nestjs/common';
import { ApiBearerAuth, ApiOkResponse, ApiOperation, ApiProduces } from '@nestjs/swagger';
import {
  Budget,
  BudgetChange,
  BudgetList,
  CostDimension,
  CostQuery,
  CostReport,
  DifferencePage,
  DifferenceQuery,
  DifferenceRuling,
  GameBooks,
  Id,
  Tariff,
} from '@ninegate/contracts';
import { LedgerDeniedError } from '@ninegate/platform';
import { z } from 'zod';
import { costCsv } from '../costs/cost-csv.js';
import { Ledger } from '../ledger.js';
import { noPriceMessage } from '../prices/price-list.js';
import { FinanceKeyGuard } from './finance-key.guard.js';

/** Strict, because a misspelt filter would otherwise give everyone's cost under one name. */
const CostSearch = CostQuery.extend({
  by: z
    .string()
    .describe(`Comma-separated, of: ${CostDimension.options.join(', ')}`)
    .optional()
    .transform((list) => (list ? list.split(',') : []))
    .pipe(z.array(CostDimension)),
}).strict();
type CostSearch = z.output<typeof CostSearch>;

const DifferenceSearch = DifferenceQuery.extend({
  limit: z.coerce.number<number>().pipe(DifferenceQuery.shape.limit.unwrap()).default(200),
}).strict();
type DifferenceSearch = z.output<typeof DifferenceSearch>;

function asBadRequest(error: unknown): never {
  throw error instanceof LedgerDeniedError ? new BadRequestException(error.message) : error;
}

@Controller('v1')
@ApiBearerAuth()
@UseGuards(FinanceKeyGuard)
export class FinanceController {
  constructor(@Inject(Ledger) private readonly ledger: Ledger) {}

  @Get('costs')
  @ApiOperation({ summary: 'Cost, cache savings and cost per delivered game, grouped as asked' })
  @ApiOkResponse({ standardSchema: CostReport })
  costs(@Query({ schema: CostSearch }) query: CostSearch) {
    return this.ledger.costs.report(query).catch(asBadRequest);
  }

  @Get('costs.csv')
  @ApiOperation({ summary: 'The same rows, for a spreadsheet' })
  @ApiProduces('text/csv')
  @ApiOkResponse({ schema: { type: 'string' } })
  async costsCsv(@Query({ schema: CostSearch }) query: CostSearch) {
    return new StreamableFile(Buffer.from(costCsv(await this.costs(query))), {
      type: 'text/csv; charset=utf-8',
      disposition: 'attachment; filename="ninegate-costs.csv"',
    });
  }

  @Get('games/:gameId/books')
  @ApiOperation({ summary: "Every entry of a game, with its request id and tariff, and its tokens' own counts" })
  @ApiOkResponse({ standardSchema: GameBooks })
  books(@Param('gameId', { schema: Id }) gameId: string) {
    return this.ledger.gameBooks(gameId);
  }

  @Get('differences')
  @ApiOperation({ summary: 'Open differences between the books and new-api, newest first' })
  @ApiOkResponse({ standardSchema: DifferencePage })
  differences(@Query({ schema: DifferenceSearch }) query: DifferenceSearch) {
    return this.ledger.differences.list(query);
  }

  @Post('differences/:attemptId/ruling')
  @HttpCode(204)
  @ApiOperation({ summary: 'Closes a difference, with a new entry that holds the note' })
  async rule(
    @Param('attemptId', { schema: Id }) attemptId: string,
    @Body({ schema: DifferenceRuling }) ruling: DifferenceRuling,
  ) {
    const found = await this.ledger.differences.rule(attemptId, ruling).catch(asBadRequest);
    if (!found) throw new NotFoundException(`Attempt ${attemptId} is not a difference`);
  }

  @Get('prices/:model')
  @ApiOperation({ summary: 'The tariff that a call to a model would now be reserved under' })
  @ApiOkResponse({ standardSchema: Tariff })
  async price(@Param('model', { schema: z.string() }) model: string) {
    const tariff = await this.ledger.prices.tariffOf(model).catch((error: Error) => {
      throw new BadGatewayException(`new-api's prices could not be read: ${error.message}`);
    });
    if (!tariff) throw new NotFoundException(noPriceMessage(model));
    return tariff;
  }

  @Get('budgets')
  @ApiOperation({ summary: 'The default limits, and each budget that was set here with what it has used' })
  @ApiOkResponse({ standardSchema: BudgetList })
  budgets() {
    return this.ledger.budgets.list();
  }

  @Put('budgets')
  @ApiOperation({ summary: 'Sets or clears one limit, from the next model call on' })
  @ApiOkResponse({ standardSchema: Budget })
  setBudget(@Body({ schema: BudgetChange }) change: BudgetChange) {
    return this.ledger.budgets.set(change);
  }
}
