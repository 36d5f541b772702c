"""Workbooks as spreadsheets save them, and compressed and encoded files."""

import bz2
import datetime
import gzip
import io
import lzma
import zipfile

import openpyxl

from support.tool import ToolTest

HEADER = ['Дата', 'Первый игрок', 'Второй игрок', 'Победитель', 'Счёт', 'Игра']
DAY = datetime.date(2026, 9, 15)
ROWS = [
    [DAY, 'Аня', 'Боря', 'Боря', datetime.time(20, 28), 'Калах'],
    [None, 'Боря', 'Аня', None, datetime.timedelta(hours=40, minutes=32), 'калах 6'],
    [DAY, 'Аня', 'Боря', datetime.time(1, 0), None, '«По шарам»'],
]
COMMON = {'date': '2026-09-15', 'south': 'Аня', 'north': 'Боря', 'moves': []}
GAMES = [
    {**COMMON, 'rules': 'kalah-home', 'result': '0-1', 'score': [20, 28]},
    {**COMMON, 'rules': 'kalah-home:seeds=6', 'south': 'Боря', 'north': 'Аня', 'result': '1-0', 'score': [40, 32]},
    {**COMMON, 'rules': 'sharam', 'result': '1-0'},
]


def xlsx(sheets, epoch=None):
    book = openpyxl.Workbook()
    book.epoch = epoch or book.epoch
    book.active.append(['Notes of an example club'])
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in (['Example club'], [], HEADER, *rows):
            sheet.append(row)
        sheet.merge_cells('A4:A5')
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def edited(book, old, new):
    with zipfile.ZipFile(io.BytesIO(book)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert any(old in part for part in parts.values())
    return zipped({name: part.replace(old, new) for name, part in parts.items()})


def zipped(parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, 'w') as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def ods(*rows):
    table = f'<t:table t:name="Club">{"".join(rows)}</t:table>'
    return zipped({'content.xml': f'<o:d><o:body><o:spreadsheet>{table}</o:spreadsheet></o:body></o:d>'})


def row(*cells, repeated=1):
    written = (cell if cell.startswith('<') else f'<t:table-cell><x:p>{cell}</x:p></t:table-cell>' for cell in cells)
    return f'<t:table-row t:number-rows-repeated="{repeated}">{"".join(written)}</t:table-row>'


class Workbooks(ToolTest):
    def test_xlsx(self):
        for epoch in (None, openpyxl.utils.datetime.CALENDAR_MAC_1904):
            self.assertEqual(self.games(self.write('a.xlsx', xlsx({'Autumn': ROWS}, epoch))), GAMES)
        self.assertEqual(self.games('-', stdin=self.read('a.xlsx')), GAMES)
        self.assertEqual(self.codes('.'), [])

    def test_ods(self):
        date = '<t:table-cell o:date-value="2026-09-15"><x:p>09/15/26</x:p></t:table-cell>'
        twice = '<t:table-cell t:number-columns-repeated="2"><o:annotation><x:p>?</x:p></o:annotation>'
        twice += '<x:p>Бо<x:span>ря</x:span></x:p></t:table-cell>'
        score = '<t:table-cell o:time-value="PT20H28M00S"><x:p>08:28 PM</x:p></t:table-cell>'
        padding = row('<t:table-cell t:number-columns-repeated="16384"/>', repeated=1048000)
        book = ods(row(*HEADER), row(date, 'Аня', twice, score, 'Калах', repeated=2), padding)
        self.assertEqual(self.games(self.write('a.ods', book)), [GAMES[0]] * 2)

    def test_a_place_is_a_cell(self):
        self.write('a.xlsx', xlsx({'Autumn': [*ROWS, [DAY, 'Аня\nА', 'Боря', None, '250-23', 'Калах']]}))
        self.assertIn(
            'a.xlsx:Autumn!E7: error: game 4: the score 250-23', self.pitlog('validate', 'a.xlsx', status=1).out
        )
        [found] = self.json('validate', 'a.xlsx', status=1)['diagnostics']
        self.assertEqual((found['cell'], found['line'], found['column']), ('Autumn!E7', 7, 5))

    def test_a_cell_with_no_value_is_refused(self):
        formula = xlsx({'Autumn': [ROWS[0], [DAY, 'Аня', '=B4', 'Аня', None, 'Калах']]})
        for book, words in (
            (xlsx({'Autumn': [ROWS[0], [DAY, 'Аня', '#REF!', 'Аня', None, 'Калах']]}), "spreadsheet's error, #REF!"),
            (formula, 'never computed'),
            (edited(formula, '</f><v></v>', '</f><v>0</v>'), 'never computed'),
        ):
            [found] = self.json('validate', self.write('a.xlsx', book), status=1)['diagnostics']
            self.assertEqual(found['cell'], 'Autumn!C5')
            self.assertIn(words, found['message'])
        computed = edited(formula, '<c r="C5"><f>B4</f><v></v>', '<c r="C5" t="str"><f>B4</f><v>Боря</v>')
        self.assertEqual(self.games(self.write('a.xlsx', computed))[1]['north'], 'Боря')

    def test_what_is_hidden_is_passed_over(self):
        book = xlsx({'Draft': ROWS[:1], 'Autumn': ROWS})
        book = edited(book, 'name="Draft" sheetId="2" state="visible"', 'name="Draft" sheetId="2" state="hidden"')
        book = edited(book, '<c r="B5"', '<c r="A5" t="inlineStr"><is><t>1999-01-01</t></is></c><c r="B5"')
        self.assertEqual(self.games(self.write('a.xlsx', book)), GAMES)

    def test_escapes_and_months(self):
        book = edited(xlsx({'Autumn': [[DAY, 'Someone', 'Bob', 'Bob', None, 'kalah']]}), 'yyyy-mm-dd', 'mmmm')
        [game] = self.games(self.write('a.xlsx', edited(book, 'Someone', 'M_x00FC_ller_x005F_x0041__xD83D__xDE00_')))
        self.assertEqual((game['south'], game['date']), ('Müller_x0041_😀', '2026-09-15'))

    def test_an_old_workbook_is_named(self):
        self.write('a.xls', bytes.fromhex('d0cf11e0a1b11ae1') + bytes(504))
        self.assertIn('save it as .xlsx', self.pitlog('import', 'a.db', 'a.xls', status=(1, 2)).err)

    def test_two_sheets_of_games_need_a_choice(self):
        self.write('a.xlsx', xlsx({'Autumn': ROWS, 'Winter': ROWS[:2]}))
        self.assertIn("'Autumn' and 'Winter' have games", self.pitlog('validate', '.', status=2).out)
        self.assertEqual(self.games('a.xlsx', '--sheet', 'winter'), GAMES[:2])
        self.assertEqual(self.games('a.xlsx', '--sheet', 2), GAMES)
        self.assertIn("no sheet 'Spring'", self.pitlog('validate', 'a.xlsx', '--sheet', 'Spring', status=2).out)

    def test_each_sheet_is_a_log_of_its_own(self):
        self.write('a.xlsx', xlsx({'Autumn': ROWS, 'Winter': [[DAY, 'A', 'B', 'A', '30-18', 'kalah']]}))
        for sheet in ('Autumn', 'Winter', 'Autumn'):
            self.pitlog('import', 'a.db', 'a.xlsx', '--sheet', sheet, '--update')
        self.assertEqual(len(self.games('a.db', '--source', 'a.xlsx')), 4)

    def test_damage_and_excess_are_refused(self):
        sound = ods(row(*HEADER), row('', 'Ann', 'Bob', 'Ann', '', 'kalah'))
        for content, words in (
            (sound[:-30], 'cut off or damaged'),
            (sound.replace(b'Bob', b'Bub'), 'content.xml is damaged'),
            (zipped({'a.pgn': '3 *'}), 'unpack it'),
            (ods(row('x' * 100_000, repeated=1_000_000)), 'at most 256 MiB'),
        ):
            self.write('a.ods', content)
            self.assertIn(words, self.pitlog('validate', '.', status=2).out)

    def test_fix_leaves_a_workbook(self):
        book = ods(row('rules', 'moves', 'result'), row('kalah:pits=1,seeds=1', '1', '*'))
        self.pitlog('validate', self.write('a.ods', book), '--fix')
        self.assertEqual(self.read('a.ods'), book)

    def test_times_in_a_sheet_saved_as_csv(self):
        self.write('a.csv', 'south,north,score\nA,B,20:28:00\nA,B,8:28:00 PM\nA,B,12:36:00 PM\n')
        self.assertEqual(
            [game['score'] for game in self.games('a.csv', '--rules', 'Калах')], [[20, 28], [20, 28], [12, 36]]
        )


class Bytes(ToolTest):
    LOG = b'[Rules "kalah"]\n3 *\n'

    def test_compressions(self):
        long_window = self.command('zstd', '--long=30', stdin=self.LOG).stdout
        for name, packed in (
            ('gz', gzip.compress(self.LOG)),
            ('bz2', bz2.compress(self.LOG)),
            ('xz', lzma.compress(self.LOG)),
            ('zst', long_window),
        ):
            self.assertEqual(len(self.games(self.write(f'a.pgn.{name}', packed * 2 + bytes(512)))), 2)
            self.assertEqual(self.codes(self.write(f'b.pgn.{name}', packed[:-3])), ['encoding'])
        self.pitlog('export', 'a.pgn.xz', '-o', 'c.pgn.xz', status=2)
        self.assertFalse((self.folder / 'c.pgn.xz').exists())

    def test_an_encoding_is_read_to_its_last_letter(self):
        for encoding, name in (('cp1255', 'אבג'), ('cp1258', 'Lan'), ('utf-32', 'Аня'), ('iso-2022-jp', '花子')):
            self.write('a.csv', f'moves,south\n3,{name}'.encode(encoding))
            self.assertEqual(self.games('a.csv', '--rules', 'kalah', '--encoding', encoding)[0]['south'], name)
