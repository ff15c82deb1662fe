# Each target does its own set-up. ARGS passes flags on: make run ARGS=--kiosk
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check

.PHONY: run phone test lint lint-js pytest test-oldest system-test arm-test bench maedn train soak fuzz \
	awake-clip catalogs pictures case case-picture

run: .venv/has-web
	@$(BIN)/wahoo-pi sim $(ARGS)

phone: .venv/has-web
	@$(BIN)/wahoo-pi sim --phone $(ARGS)

test: lint pytest

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# This checks the page's JavaScript and CSS. It needs Node, so `make test` leaves it out.
lint-js: node_modules/.installed
	node_modules/.bin/eslint --max-warnings 0 wahoo_pi/web/static

# This makes the blank video that keeps a phone's screen lit. It needs ffmpeg.
awake-clip:
	ffmpeg -y -f lavfi -i color=0x16261f:s=64x64:r=2 -f lavfi -i anullsrc=r=22050:cl=mono -t 4 \
		-c:v libx264 -profile:v baseline -pix_fmt yuv420p -bsf:v filter_units=remove_types=6 \
		-c:a aac -bitexact -movflags +faststart wahoo_pi/web/static/awake.mp4

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund --ignore-scripts
	touch $@

pytest: .venv/has-dev
	$(BIN)/pytest -n auto $(ARGS)

# What Raspberry Pi OS Bookworm ships, put in front of the newest. It needs Python 3.11 and
# Debian 12's apt, since luma.oled 3.10 was never published for pip.
OLDEST := Pillow==9.4.0 gpiozero==2.0.1 smbus2==0.4.2 aiohttp==3.8.4 async-timeout charset-normalizer

test-oldest: .venv/has-oldest
	PYTHONPATH=$(CURDIR)/.venv/oldest $(BIN)/python -c 'from luma import core, oled; import PIL; \
		assert (oled.__version__, core.__version__, PIL.__version__) == ("3.10.0", "2.4.0", "9.4.0")'
	PYTHONPATH=$(CURDIR)/.venv/oldest $(BIN)/pytest -n auto $(ARGS)

.venv/has-oldest: .venv/has-dev
	rm -rf .venv/oldest .venv/debs
	$(PIP) --no-deps --target .venv/oldest $(OLDEST)
	mkdir .venv/debs
	cd .venv/debs && apt-get download -qq python3-luma.oled python3-luma.core
	for deb in .venv/debs/*.deb; do dpkg-deb --extract $$deb .venv/debs || exit; done
	cp -r .venv/debs/usr/lib/python3/dist-packages/. .venv/oldest
	touch $@

system-test: .venv/has-dev
	$(BIN)/python -m tests.system $(ARGS)

arm-test: .venv/has-dev
	$(BIN)/python -m tests.arm $(ARGS)

bench: .venv/has-dev .venv/has-bench
	$(BIN)/python -m benchmarks $(ARGS)

maedn: .venv/has-bench
	$(BIN)/python -m tests.maedn

train: .venv/has-train
	$(BIN)/python -m wahoo_pi.bots.training $(ARGS)

soak: .venv/has-dev
	$(BIN)/python -m tests.soak $(ARGS)

fuzz: .venv/has-fuzz
	$(BIN)/python -m tests.fuzz $(or $(ARGS),60)

# Brings each catalog up to date with the code. To add a language, copy one and translate it.
catalogs: .venv/has-dev
	$(BIN)/pybabel -q extract -k say -k N_ -c Translators: --no-location -o .venv/phrases.pot wahoo_pi
	for po in wahoo_pi/words/locale/*.po; do \
		$(BIN)/pybabel -q update -i .venv/phrases.pot -o $$po -l $$(basename $$po .po) \
			--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date -w 100; \
	done

pictures: .venv/has-dev
	$(BIN)/python -m hardware.draw
	for each in device table_card terminal web; do $(BIN)/python -m docs.pictures.$$each || exit; done

case: .venv/has-case
	$(BIN)/python -m hardware.case $(ARGS)

case-picture: .venv/has-dev .venv/has-render
	$(BIN)/python -m docs.pictures.case

$(BIN)/pip:
	@$(PYTHON) -m venv .venv || { rm -rf .venv; echo "wahoo-pi needs Python 3.11 or later with venv (Debian: apt install python3-venv)" >&2; exit 1; }

# One stamp for each extra of pyproject.toml. Set-up keeps off standard input and output,
# which belong to the game.
.PRECIOUS: .venv/has-%
.venv/has-%: pyproject.toml | $(BIN)/pip
	@echo "Installing wahoo-pi[$*] into .venv" >&2
	@$(PIP) --editable '.[$*]' </dev/null >&2
	@touch $@
